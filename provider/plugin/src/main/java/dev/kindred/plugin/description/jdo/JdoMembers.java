package dev.kindred.plugin.description.jdo;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.plugin.description.Association;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.Content;
import dev.kindred.plugin.description.Content.Form;
import dev.kindred.plugin.description.Conversion;
import dev.kindred.plugin.description.GenericType;
import dev.kindred.plugin.description.MemberDescription;
import dev.kindred.plugin.description.MemberDescription.Role;
import dev.kindred.plugin.description.Plurality;
import dev.kindred.plugin.description.Sequence;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.MappingException;
import dev.kindred.plugin.mapping.value.Container;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.NucleusContext;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.AbstractElementMetaData;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.ArrayMetaData;
import org.datanucleus.metadata.CollectionMetaData;
import org.datanucleus.metadata.ColumnMetaData;
import org.datanucleus.metadata.EmbeddedMetaData;
import org.datanucleus.metadata.FieldPersistenceModifier;
import org.datanucleus.metadata.IndexMetaData;
import org.datanucleus.metadata.IndexedValue;
import org.datanucleus.metadata.JdbcType;
import org.datanucleus.metadata.KeyMetaData;
import org.datanucleus.metadata.MapMetaData;
import org.datanucleus.metadata.MetaData;
import org.datanucleus.metadata.MetaDataFileType;
import org.datanucleus.metadata.MetaDataManager;
import org.datanucleus.metadata.MetaDataUtils;
import org.datanucleus.metadata.NullValue;
import org.datanucleus.metadata.OrderMetaData;
import org.datanucleus.metadata.PackageMetaData;
import org.datanucleus.store.types.TypeManager;
import org.datanucleus.store.types.converters.TypeConverter;
import org.jspecify.annotations.Nullable;

/** Describes the persistent members of JDO classes, and those of the objects that they embed. */
final class JdoMembers {
  private final MetaDataManager metadata;
  private final TypeManager types;
  private final PersistentInterfaces interfaces;
  private final ClassLoaderResolver classes;
  private final Set<Class<?>> enclosing = new HashSet<>();

  /** What the metadata says about a member's value, elements or keys. */
  private record Held(
      String className,
      boolean embedded,
      boolean dependent,
      @Nullable String converter,
      ColumnMetaData @Nullable [] columns,
      @Nullable EmbeddedMetaData overrides) {
    static Held part(
        String className,
        boolean embedded,
        boolean dependent,
        @Nullable AbstractElementMetaData part) {
      return part == null
          ? new Held(className, embedded, dependent, null, null, null)
          : new Held(
              className,
              embedded,
              dependent,
              part.getValueForExtension(MetaData.EXTENSION_MEMBER_TYPE_CONVERTER_NAME),
              part.getColumnMetaData(),
              part.getEmbeddedMetaData());
    }
  }

  JdoMembers(NucleusContext nucleus, ClassLoaderResolver classes) {
    this.metadata = nucleus.getMetaDataManager();
    this.types = nucleus.getTypeManager();
    this.interfaces = new PersistentInterfaces(nucleus);
    this.classes = classes;
  }

  /** Returns the members of a class from a number on. */
  List<MemberDescription> of(AbstractClassMetaData type, int first, @Nullable String version) {
    return persistent(type, first)
        .map(
            member ->
                describe(
                    member,
                    member.isPrimaryKey()
                        ? Role.ID
                        : member.getName().equals(version) ? Role.VERSION : Role.STATE,
                    null))
        .toList();
  }

  private static Stream<AbstractMemberMetaData> persistent(AbstractClassMetaData type, int first) {
    return IntStream.range(first, type.getMemberCount())
        .mapToObj(type::getMetaDataForManagedMemberAtAbsolutePosition)
        .filter(
            member -> member.getPersistenceModifier() != FieldPersistenceModifier.TRANSACTIONAL);
  }

  private MemberDescription describe(
      AbstractMemberMetaData member, Role role, @Nullable EmbeddedMetaData overrides) {
    if (member.isCreateTimestamp()
        || member.isUpdateTimestamp()
        || member.isCreateUser()
        || member.isUpdateUser()) {
      throw new MappingException(
          member.getFullFieldName(),
          "uses DataNucleus's auditing",
          "Set it in a callback before it is stored");
    }
    Class<?> type = member.getType();
    boolean plural =
        member.hasContainer()
            && type != byte[].class
            && type != char[].class
            && Container.of(type, null) != null
            && conversion(member, type, member.getTypeConverterName()) == null;
    Held held =
        plural
            ? elements(member)
            : new Held(
                type.getName(),
                member.isEmbedded(),
                member.isDependent(),
                member.getTypeConverterName(),
                member.getColumnMetaData(),
                member.getEmbeddedMetaData());
    Content content = content(member, held, member.getMappedBy());
    Sequence sequence =
        JdoSequences.named(member.getSequence(), member.getFullFieldName(), metadata, classes);
    return new MemberDescription(
        member.getName(),
        member.getMemberRepresented(),
        type,
        role,
        member.getValueStrategy() != null || sequence != null,
        sequence,
        content,
        plural ? plurality(member) : null,
        columns(member, overrides, plural));
  }

  private static Held elements(AbstractMemberMetaData member) {
    if (member.hasMap()) {
      MapMetaData map = member.getMap();
      return Held.part(
          map.getValueType(),
          map.isEmbeddedValue() || map.isSerializedValue(),
          map.isDependentValue(),
          member.getValueMetaData());
    } else if (member.hasArray()) {
      ArrayMetaData array = member.getArray();
      return Held.part(
          array.getElementType(),
          array.isEmbeddedElement() || array.isSerializedElement(),
          array.isDependentElement(),
          member.getElementMetaData());
    }
    CollectionMetaData collection = member.getCollection();
    return Held.part(
        collection.getElementType(),
        collection.isEmbeddedElement() || collection.isSerializedElement(),
        collection.isDependentElement(),
        member.getElementMetaData());
  }

  private Plurality plurality(AbstractMemberMetaData member) {
    MapMetaData map = member.getMap();
    KeyMetaData key = member.getKeyMetaData();
    OrderMetaData order = member.getOrderMetaData();
    String ordering = order == null || order.isIndexedList() ? null : order.getOrdering();
    String comparator = member.getValueForExtension(MetaData.EXTENSION_MEMBER_COMPARATOR_NAME);
    if (comparator == null) {
      comparator =
          member.getContainer().getValueForExtension(MetaData.EXTENSION_MEMBER_COMPARATOR_NAME);
    }
    return new Plurality(
        map == null
            ? null
            : content(
                member,
                Held.part(
                    map.getKeyType(),
                    map.isEmbeddedKey() || map.isSerializedKey(),
                    map.isDependentKey(),
                    key),
                null),
        key == null ? null : key.getMappedBy(),
        null,
        ordering == null && (member.hasArray() || List.class.isAssignableFrom(member.getType())),
        "#PK".equals(ordering) ? null : ordering,
        comparator == null ? null : classes.classForName(comparator),
        member.getTable(),
        true);
  }

  private Content content(AbstractMemberMetaData member, Held held, @Nullable String mappedBy) {
    Class<?> type = implementationOf(classes.classForName(held.className), member, held);
    Conversion conversion = conversion(member, type, held.converter);
    AbstractClassMetaData target =
        conversion != null || type.isPrimitive()
            ? null
            : metadata.getMetaDataForClass(type, classes);
    if (target == null) {
      JdbcType column =
          held.columns == null || held.columns.length == 0 ? null : held.columns[0].getJdbcType();
      Form form =
          column == JdbcType.DATE
              ? Form.DATE
              : column == JdbcType.TIME
                  ? Form.TIME
                  : column != null && MetaDataUtils.isJdbcTypeNumeric(column)
                      ? Form.ORDINAL
                      : Form.DEFAULT;
      return new Content.Basic(
          type,
          GenericType.of(member.getMemberRepresented().getDeclaringClass())
              .typeOf(member.getMemberRepresented())
              .argumentClasses(),
          conversion,
          form,
          column == JdbcType.CLOB || column == JdbcType.BLOB);
    }
    Class<?> persistent = classes.classForName(target.getFullClassName());
    if (!held.embedded && !target.isEmbeddedOnly() && !member.isSerialized()) {
      return new Content.Reference(persistent, association(member, held.dependent, mappedBy));
    } else if (!enclosing.add(persistent)) {
      throw new MappingException(
          member.getFullFieldName(), "embeds its own class", "Store the field as a relation");
    }
    List<AbstractClassMetaData> below = embeddedSubclasses(target).toList();
    List<MemberDescription> components =
        Stream.concat(
                persistent(target, 0),
                below.stream()
                    .flatMap(each -> persistent(each, each.getNoOfInheritedManagedMembers())))
            .map(component -> describe(component, Role.STATE, held.overrides))
            .toList();
    if (!below.isEmpty()
        && components.stream().map(MemberDescription::name).distinct().count()
            < components.size()) {
      throw new MappingException(
          member.getFullFieldName(),
          "embeds subclasses that have fields of one name",
          "Rename one");
    }
    enclosing.remove(persistent);
    return new Content.Embedded(
        persistent,
        components,
        below.stream()
            .<Class<?>>map(each -> classes.classForName(each.getFullClassName()))
            .filter(each -> !Modifier.isAbstract(each.getModifiers()))
            .toList());
  }

  /**
   * Returns those that are declared with a class. Any other would count only once it was loaded, so
   * that one run could store what the next cannot read.
   */
  private Stream<AbstractClassMetaData> embeddedSubclasses(AbstractClassMetaData parent) {
    Class<?> type = classes.classForName(parent.getFullClassName());
    PackageMetaData beside = parent.getPackageMetaData();
    Stream<Class<?>> candidates =
        type.isSealed()
            ? Stream.of(type.getPermittedSubclasses())
            : beside.getFileMetaData().getType() == MetaDataFileType.ANNOTATIONS
                ? Stream.empty()
                : IntStream.range(0, beside.getNoOfClasses())
                    .mapToObj(i -> classes.classForName(beside.getClass(i).getFullClassName()));
    return candidates
        .filter(each -> each.getSuperclass() == type)
        .map(each -> metadata.getMetaDataForClass(each, classes))
        .filter(each -> each != null && each.isEmbeddedOnly())
        .flatMap(each -> Stream.concat(Stream.of(each), embeddedSubclasses(each)));
  }

  /**
   * An Object or an interface stands for the one persistent hierarchy that the metadata offers for
   * it.
   */
  private Class<?> implementationOf(Class<?> declared, AbstractMemberMetaData member, Held held) {
    if (declared != Object.class && !declared.isInterface() || held.converter != null) {
      return declared;
    }
    String[] names = member.getFieldTypes();
    if (names == null && !declared.getName().matches("java\\..*|dev\\.kindred\\.Counter")) {
      names =
          interfaces.implementationOf(declared) != declared
              ? new String[] {declared.getName()}
              : metadata.getClassesImplementingInterface(declared.getName(), classes);
    }
    List<Class<?>> offered =
        Stream.of(requireNonNullElse(names, new String[0]))
            .<Class<?>>map(classes::classForName)
            .<Class<?>>map(interfaces::implementationOf)
            .toList();
    Class<?> common = offered.isEmpty() ? Object.class : offered.get(0);
    while (common != Object.class && !offered.stream().allMatch(common::isAssignableFrom)) {
      common = requireNonNullElse(common.getSuperclass(), Object.class);
    }
    return common == Object.class ? declared : common;
  }

  /** JDO's references may dangle, and then load as null. */
  private static Association association(
      AbstractMemberMetaData member, boolean dependent, @Nullable String mappedBy) {
    Set<Cascade> cascades = EnumSet.allOf(Cascade.class);
    cascades.removeIf(
        cascade ->
            !switch (cascade) {
              case PERSIST -> member.isCascadePersist();
              case MERGE -> member.isCascadeAttach();
              case REMOVE -> member.isCascadeDelete() || dependent;
              case REFRESH -> member.isCascadeRefresh();
              case DETACH -> member.isCascadeDetach();
            });
    return new Association(
        mappedBy,
        cascades,
        dependent,
        member.isDefaultFetchGroup(),
        false,
        false,
        null,
        false,
        null);
  }

  private static Columns columns(
      AbstractMemberMetaData member, @Nullable EmbeddedMetaData overrides, boolean plural) {
    ColumnMetaData[] own = member.getColumnMetaData();
    ColumnMetaData column =
        plural || own == null || own.length != 1 ? new ColumnMetaData() : own[0];
    ColumnMetaData[] named =
        overrides == null
            ? own
            : overrides.getMemberMetaData().stream()
                .filter(override -> override.getName().equals(member.getName()))
                .findAny()
                .orElse(member)
                .getColumnMetaData();
    List<String> names =
        Stream.of(requireNonNullElse(named, new ColumnMetaData[0]))
            .map(ColumnMetaData::getName)
            .filter(Objects::nonNull)
            .map(Columns::unquoted)
            .toList();
    IndexMetaData index = member.getIndexMetaData();
    boolean unique =
        member.isUnique()
            || member.getUniqueMetaData() != null
            || index != null && index.isUnique()
            || column.getUnique();
    return new Columns(
        names,
        Collections.nCopies(names.size(), ""),
        column.getName() == null ? null : Columns.unquoted(column.getName()),
        member.getNullValue() == NullValue.EXCEPTION
            || Boolean.FALSE.equals(column.getAllowsNull()),
        unique && !plural,
        index != null || member.getIndexed() == IndexedValue.TRUE,
        column.getInsertable(),
        column.getUpdateable(),
        member.getTable() != null);
  }

  @SuppressWarnings("unchecked") // DataNucleus's registry is untyped.
  private @Nullable Conversion conversion(
      AbstractMemberMetaData member, Class<?> type, @Nullable String name) {
    if (member.isTypeConversionDisabled()) {
      return null;
    }
    TypeConverter<Object, Object> converter =
        name == null
            ? types.getAutoApplyTypeConverterForType(ScalarTypes.boxed(type))
            : types.getTypeConverterForName(name);
    if (converter == null && name != null) {
      throw new MappingException(
          member.getFullFieldName(), "names the unknown converter " + name, "Correct the name");
    }
    return converter == null
        ? null
        : new Conversion(
            types.getDatastoreTypeForTypeConverter(converter, type),
            converter::toDatastoreType,
            converter::toMemberType);
  }
}
