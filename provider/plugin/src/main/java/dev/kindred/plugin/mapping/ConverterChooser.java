package dev.kindred.plugin.mapping;

import dev.kindred.plugin.mapping.value.ApplicationConverter;
import dev.kindred.plugin.mapping.value.ArrayConverter;
import dev.kindred.plugin.mapping.value.CollectionConverter;
import dev.kindred.plugin.mapping.value.Containers;
import dev.kindred.plugin.mapping.value.MapConverter;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.plugin.mapping.value.ValueConverter;
import java.util.Date;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.metadata.AbstractElementMetaData;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.ColumnMetaData;
import org.datanucleus.metadata.JdbcType;
import org.datanucleus.metadata.MetaData;
import org.datanucleus.metadata.MetaDataUtils;
import org.datanucleus.store.types.TypeManager;
import org.datanucleus.store.types.converters.TypeConverter;
import org.jspecify.annotations.Nullable;

/**
 * Picks the converter for a field that holds values rather than objects with fields of their own.
 */
final class ConverterChooser {
  private final TypeManager types;
  private final ClassLoaderResolver classes;

  ConverterChooser(TypeManager types, ClassLoaderResolver classes) {
    this.types = types;
    this.classes = classes;
  }

  /** Tells whether the application converts the member's whole value. */
  boolean isConverted(AbstractMemberMetaData member) {
    return applicationConverter(member, member.getType(), member.getTypeConverterName()) != null;
  }

  ValueConverter choose(AbstractMemberMetaData member, boolean jpa) {
    Class<?> type = member.getType();
    if (!member.hasContainer() || isConverted(member) || ScalarTypes.of(type) != null) {
      return scalar(member, type, member.getTypeConverterName(), Members.column(member), jpa);
    }
    Class<?> held = classes.classForName(Members.heldClassName(member));
    if (member.hasArray()) {
      return new ArrayConverter(type, element(member, held, member.getElementMetaData(), jpa));
    }
    var collections = Containers.collectionsFor(type);
    if (collections != null) {
      ValueConverter elements = element(member, held, member.getElementMetaData(), jpa);
      return new CollectionConverter(type, collections, elements, jpa);
    }
    var maps = Containers.mapsFor(type);
    if (maps != null) {
      Class<?> keyType = classes.classForName(member.getMap().getKeyType());
      ValueConverter keys = element(member, keyType, member.getKeyMetaData(), jpa);
      return new MapConverter(
          type, maps, keys, element(member, held, member.getValueMetaData(), jpa), jpa);
    }
    throw unsupported(member.getFullFieldName(), type);
  }

  private ValueConverter element(
      AbstractMemberMetaData member,
      Class<?> type,
      @Nullable AbstractElementMetaData element,
      boolean jpa) {
    if (element == null) {
      return scalar(member, type, null, Members.column(member), jpa);
    }
    String converter = element.getValueForExtension(MetaData.EXTENSION_MEMBER_TYPE_CONVERTER_NAME);
    return scalar(member, type, converter, Members.first(element.getColumnMetaData()), jpa);
  }

  private ValueConverter scalar(
      AbstractMemberMetaData member,
      Class<?> type,
      @Nullable String converterName,
      @Nullable ColumnMetaData column,
      boolean jpa) {
    TypeConverter<Object, Object> application = applicationConverter(member, type, converterName);
    if (application != null) {
      Class<?> result = types.getDatastoreTypeForTypeConverter(application, type);
      return new ApplicationConverter(
          ScalarTypes.boxed(type), application, builtIn(member, result));
    }
    JdbcType columnType = column == null ? null : column.getJdbcType();
    if (type.isEnum()) {
      return ScalarTypes.ofEnum(
          type, columnType == null ? jpa : MetaDataUtils.isJdbcTypeNumeric(columnType));
    } else if (type == Date.class && columnType == JdbcType.DATE) {
      return ScalarTypes.DAY_OF_DATE;
    } else if (type == Date.class && columnType == JdbcType.TIME) {
      return ScalarTypes.TIME_OF_DATE;
    }
    return builtIn(member, type);
  }

  @SuppressWarnings("unchecked") // DataNucleus's registry is untyped.
  private @Nullable TypeConverter<Object, Object> applicationConverter(
      AbstractMemberMetaData member, Class<?> type, @Nullable String name) {
    if (member.isTypeConversionDisabled()) {
      return null;
    } else if (name == null) {
      return types.getAutoApplyTypeConverterForType(ScalarTypes.boxed(type));
    }
    TypeConverter<Object, Object> named = types.getTypeConverterForName(name);
    if (named == null) {
      throw new MappingException(member, "names the unknown converter " + name, "Correct the name");
    }
    return named;
  }

  private static ValueConverter builtIn(AbstractMemberMetaData member, Class<?> type) {
    ValueConverter converter = ScalarTypes.of(type);
    if (converter == null) {
      throw unsupported(member.getFullFieldName(), type);
    }
    return converter;
  }

  static MappingException unsupported(String field, Class<?> type) {
    return new MappingException(
        field,
        "holds a " + type.getName() + ", which Kindred cannot store",
        "Give it an attribute converter, map that class as an entity or an embeddable, or make the field transient");
  }
}
