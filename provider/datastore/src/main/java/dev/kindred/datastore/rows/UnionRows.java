package dev.kindred.datastore.rows;

import org.jspecify.annotations.Nullable;

/** The rows of two sources that share no position, in order. */
public final class UnionRows implements RowSource {
  private final RowSource first;
  private final RowSource second;
  private final boolean reverse;
  private @Nullable Row ofFirst;
  private @Nullable Row ofSecond;
  private boolean firstEnded;
  private boolean secondEnded;

  /** Takes over both sources. */
  public UnionRows(RowSource first, RowSource second, boolean reverse) {
    this.first = first;
    this.second = second;
    this.reverse = reverse;
  }

  @Override
  public @Nullable Row next() {
    Row a = ofFirst != null || firstEnded ? ofFirst : first.next();
    Row b = ofSecond != null || secondEnded ? ofSecond : second.next();
    firstEnded = a == null;
    secondEnded = b == null;
    boolean takeFirst =
        b == null || a != null && Bytes.compare(a.position(), b.position(), reverse) < 0;
    ofFirst = takeFirst ? null : a;
    ofSecond = takeFirst ? b : null;
    return takeFirst ? a : b;
  }

  @Override
  public long rowsRead() {
    return first.rowsRead() + second.rowsRead();
  }

  @Override
  public void close() {
    first.close();
    second.close();
  }
}
