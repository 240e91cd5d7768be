package dev.kindred.kv;

import dev.kindred.datastore.Verification.Problem;
import dev.kindred.datastore.spi.Storage;
import dev.kindred.kv.spi.ByteSnapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;

/** The stored bytes of one state. */
record KvStorage(ByteSnapshot bytes, EntityCodec codec) implements Storage {
  @Override
  public long verify(Consumer<Problem> problems) {
    bytes.verifyFiles();
    return new RowCheck(bytes, codec, problems).run();
  }

  @Override
  public void export(OutputStream out) throws IOException {
    Export.write(bytes, out);
  }
}
