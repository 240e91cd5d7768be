package dev.kindred.kv;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a value as a protocol-buffer field whose number holds a property id and the value's type.
 */
final class ValueCodec {
  static final int TYPE_BITS = 5;

  /** The position of a type here, from 1, is its code in the storage format. */
  private static final List<ValueType> TYPES =
      List.of(
          ValueType.NULL,
          ValueType.BOOLEAN,
          ValueType.LONG,
          ValueType.DOUBLE,
          ValueType.DECIMAL,
          ValueType.STRING,
          ValueType.BLOB,
          ValueType.KEY,
          ValueType.UUID,
          ValueType.LOCAL_DATE,
          ValueType.LOCAL_TIME,
          ValueType.LOCAL_DATE_TIME,
          ValueType.OFFSET_TIME,
          ValueType.INSTANT,
          ValueType.OFFSET_DATE_TIME,
          ValueType.ZONED_DATE_TIME,
          ValueType.DURATION,
          ValueType.LIST);

  /** The code of a string with an unpaired surrogate, which UTF-8 cannot hold. */
  private static final int RAW_STRING = 31;

  private static final int[] CODES =
      Arrays.stream(ValueType.values()).mapToInt(type -> TYPES.indexOf(type) + 1).toArray();

  private ValueCodec() {}

  static void write(int id, @Nullable Object value, CodedOutputStream out) throws IOException {
    ValueType type = ValueType.of(value);
    int field = id << TYPE_BITS | CODES[type.ordinal()];
    if (value == null) {
      out.writeBool(field, false);
    } else if (value instanceof String text && !isWellFormed(text)) {
      out.writeByteArray(id << TYPE_BITS | RAW_STRING, new OrderedWriter().string(text).toBytes());
    } else {
      switch (type) {
        case BOOLEAN -> out.writeBool(field, (Boolean) value);
        case LONG -> out.writeSInt64(field, (Long) value);
        case DOUBLE -> out.writeDouble(field, (Double) value);
        case STRING -> out.writeString(field, (String) value);
        case BLOB -> out.writeByteArray(field, ((Blob) value).toByteArray());
        case LIST -> out.writeByteArray(field, list((List<?>) value));
        default -> out.writeByteArray(field, CompoundValues.encode(type, value));
      }
    }
  }

  static @Nullable Object read(int tag, CodedInputStream in) throws IOException {
    int code = WireFormat.getTagFieldNumber(tag) & (1 << TYPE_BITS) - 1;
    if (code == RAW_STRING) {
      return new OrderedReader(in.readByteArray(), 0).string();
    }
    ValueType type = TYPES.get(code - 1);
    return switch (type) {
      case NULL -> {
        in.skipField(tag);
        yield null;
      }
      case BOOLEAN -> in.readBool();
      case LONG -> in.readSInt64();
      case DOUBLE -> in.readDouble();
      case STRING -> in.readString();
      case BLOB -> Blob.of(in.readByteArray());
      case LIST -> list(in);
      default -> CompoundValues.decode(type, in.readByteArray());
    };
  }

  private static byte[] list(List<?> list) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, 128);
    for (Object element : list) {
      write(0, element, out);
    }
    out.flush();
    return bytes.toByteArray();
  }

  private static List<@Nullable Object> list(CodedInputStream in) throws IOException {
    int outerLimit = in.pushLimit(in.readRawVarint32());
    List<@Nullable Object> list = new ArrayList<>();
    while (!in.isAtEnd()) {
      list.add(read(in.readTag(), in));
    }
    in.popLimit(outerLimit);
    return list;
  }

  private static boolean isWellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isSurrogate(c)
          && (++i == text.length() || !Character.isSurrogatePair(c, text.charAt(i)))) {
        return false;
      }
    }
    return true;
  }
}
