package dev.kindred.kv;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Entity;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns an entity's properties into a protocol-buffer message with one field each, and back. */
final class EntityCodec {
  private static final int BUFFER_SIZE = 128;

  private final PropertyCatalog properties;

  EntityCodec(PropertyCatalog properties) {
    this.properties = properties;
  }

  /** Encodes one entity after another through the same buffers, for one thread. */
  final class Encoder {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(BUFFER_SIZE);
    private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_SIZE);

    byte[] encode(Entity entity) {
      int[] ids = properties.idsOf(entity.names());
      bytes.reset();
      try {
        for (int i = 0; i < ids.length; i++) {
          ValueCodec.write(ids[i], entity.valueAt(i), out);
        }
        out.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return bytes.toByteArray();
    }
  }

  Entity decode(Key key, byte[] bytes) {
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    int[] ids = new int[16];
    @Nullable Object[] values = new Object[ids.length];
    int count = 0;
    try {
      for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
        if (count == ids.length) {
          ids = Arrays.copyOf(ids, 2 * count);
          values = Arrays.copyOf(values, 2 * count);
        }
        ids[count] = WireFormat.getTagFieldNumber(tag) >>> ValueCodec.TYPE_BITS;
        values[count++] = ValueCodec.read(tag, in);
      }
      return Entity.of(
          key, properties.namesOf(Arrays.copyOf(ids, count)), Arrays.copyOf(values, count));
    } catch (IOException | RuntimeException e) {
      throw new CorruptionException(
          "The stored bytes of " + key + " are damaged; restore a backup", key, e);
    }
  }
}
