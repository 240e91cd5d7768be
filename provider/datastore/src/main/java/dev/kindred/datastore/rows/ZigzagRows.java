package dev.kindred.datastore.rows;

import dev.kindred.datastore.store.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The intersection of sources in key order. Each in turn seeks to the furthest key seen so far. */
public final class ZigzagRows implements RowSource {
  private final List<Seekable> parts = new ArrayList<>();
  private boolean exhausted;

  /** Opens each part of a merge, as a scan with the merge's own bounds and direction. */
  public ZigzagRows(Scan scan, Scan.OfMerge merge, Function<Scan, Seekable> open) {
    for (Scan.OfIndex part : merge.parts()) {
      parts.add(open.apply(scan.from(part)));
    }
  }

  @Override
  public @Nullable Row next() {
    Row candidate = exhausted ? null : parts.get(0).next();
    int agreed = 1;
    for (int turn = 1;
        candidate != null && agreed < parts.size();
        turn = (turn + 1) % parts.size()) {
      Row found = parts.get(turn).seek(candidate.position());
      agreed = found != null && found.key().equals(candidate.key()) ? agreed + 1 : 1;
      candidate = found;
    }
    exhausted = candidate == null;
    return candidate == null
        ? null
        : new Row.Of(candidate.position(), candidate.key(), 0, candidate.entity());
  }

  @Override
  public long rowsRead() {
    long read = 0;
    for (RowSource part : parts) {
      read += part.rowsRead();
    }
    return read;
  }

  @Override
  public void close() {
    parts.forEach(RowSource::close);
  }
}
