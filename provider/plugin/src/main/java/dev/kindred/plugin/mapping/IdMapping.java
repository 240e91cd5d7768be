package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.description.Sequence;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.identity.DatastoreId;
import org.datanucleus.identity.SingleFieldId;
import org.jspecify.annotations.Nullable;

/**
 * How the ids of a hierarchy become keys. A whole number, a string or a key is held by the key
 * alone. Any other id is printed as the key's name, and its fields are also stored as ordinary
 * properties.
 */
public final class IdMapping {
  /** Makes objects that have nothing but their id. */
  private static final References UNMANAGED =
      new References() {
        @Override
        public Object member(RelationField field, Key reference) {
          return field.target().id().instanceFor(field.target(), reference, this);
        }
      };

  private final EntityMapping root;
  private final String kind;
  private final String namespace;
  private final List<FieldMapping> fields;
  private final @Nullable IdField field;
  private final @Nullable Class<?> idClass;
  private final List<FieldMapping> generated;

  // Set by link, which needs the ids of related classes.
  private List<IdPart> fieldParts = List.of();
  private List<IdPart.Scalar> leaves = List.of();
  private @Nullable IdPart whole;
  private Class<?> type = Long.class;
  private boolean numeric = true;
  private boolean linking;
  private boolean linked;

  /** What a constructor puts into a generated id in place of null, such as 0 or -1. */
  private @Nullable Object placeholder;

  /** Maps the id fields of a root class, or JDO's datastore identity if there is none. */
  IdMapping(EntityMapping root, String namespace) {
    this.root = root;
    this.kind = root.name();
    this.namespace = namespace;
    this.fields = root.fields().stream().filter(FieldMapping::isId).sorted(IdPart.ORDER).toList();
    this.field = fields.size() == 1 && fields.get(0) instanceof IdField only ? only : null;
    this.idClass = root.description().idClass();
    this.generated = GeneratedValues.among(fields);
    if (fields.isEmpty() && root.isJpa()) {
      throw new MappingException(root.toString(), "has no id", "Add an @Id or @EmbeddedId field");
    }
  }

  /** Works out the form of the ids, after those that they are derived from. */
  void link() {
    if (linked || fields.isEmpty()) {
      return;
    } else if (linking) {
      throw new MappingException(
          root.toString(), "has an id that is derived from itself", "Give it an id of its own");
    }
    linking = true;
    fieldParts = fields.stream().map(IdPart::of).toList();
    leaves = fieldParts.stream().flatMap(IdPart::leaves).toList();
    IdMapping parent =
        fields.size() == 1 && fields.get(0) instanceof RelationField only
            ? only.target().id()
            : null;
    numeric = field != null ? !field.named() : parent != null && parent.numeric && !parent.isKey();
    if (parent != null && (idClass == null || idClass == parent.type)) {
      whole = new IdPart.Parent((RelationField) fields.get(0), false);
      type = parent.type;
    } else if (idClass != null) {
      whole = IdPart.of(idClass, fields);
      type = idClass;
    } else {
      // Without an id class, an object with several id fields stands for its own id.
      whole = fields.size() == 1 ? fieldParts.get(0) : null;
      type = fields.size() == 1 ? ScalarTypes.boxed(fields.get(0).type()) : root.type();
    }
    linked = true;
  }

  /** Returns the field whose value the key alone holds, or null. */
  public @Nullable IdField field() {
    return field;
  }

  /** Returns all id fields, which are none under JDO's datastore identity. */
  public List<FieldMapping> fields() {
    return fields;
  }

  /** Returns the Java type of ids, boxed. */
  public Class<?> type() {
    return type;
  }

  /** Tells whether an id is a whole {@link Key}, parents included. Such kinds have no locators. */
  public boolean isKey() {
    return field != null && field.type() == Key.class;
  }

  /** Tells whether Kindred makes the ids, or a part of each. */
  public boolean generated() {
    return fields.isEmpty() || !generated.isEmpty();
  }

  /** Returns the key by which references name an object in any state, or null if it has no id. */
  public @Nullable Key referenceOfObject(Object instance) {
    if (fields.isEmpty()) {
      Object identity = ((Persistable) instance).dnGetObjectId();
      return identity == null ? null : referenceFor(identity);
    }
    for (int i = 0; i < generated.size(); i++) {
      if (isUnset(generated.get(i), instance)) {
        return null;
      }
    }
    if (field != null) {
      Object id = field.get(instance);
      return id == null ? null : referenceFor(id);
    }
    List<String> texts = new ArrayList<>();
    return IntStream.range(0, fields.size())
            .allMatch(i -> fieldParts.get(i).print(fields.get(i).get(instance), texts))
        ? referenceFor(texts)
        : null;
  }

  /**
   * Returns the key by which references name the object with this id. It has no parent unless the
   * id is itself a key, so it stays the same when the object moves.
   *
   * @throws IllegalArgumentException if the value is not an id of this class
   */
  public Key referenceFor(Object id) {
    if (id instanceof Number number && numeric && !isKey() && isWhole(number)) {
      return inNamespace(Key.of(kind, number.longValue()));
    } else if (field != null && field.named() && field.converter().javaType().isInstance(id)) {
      return inNamespace(Key.of(kind, id.toString()));
    } else if (id instanceof Key given && given.kind().equals(kind)) {
      if (!given.namespace().equals(namespace)) {
        throw new IllegalArgumentException(
            given + " is not in the namespace \"" + namespace + "\"");
      }
      return referenceOf(given);
    } else if (id instanceof SingleFieldId<?, ?>
        || id instanceof DatastoreId
        || id instanceof javax.jdo.identity.SingleFieldIdentity) {
      return referenceFor(
          id instanceof SingleFieldId<?, ?> single
              ? single.getKeyAsObject()
              : id instanceof DatastoreId number
                  ? number.getKeyAsObject()
                  : ((javax.jdo.identity.SingleFieldIdentity) id).getKeyAsObject());
    } else if (!type.isInstance(id) || fields.isEmpty() || isKey() && idClass == null) {
      throw wrongType(id, kind, type);
    }
    List<String> texts = new ArrayList<>();
    Key reference =
        whole == null ? referenceOfObject(id) : whole.print(id, texts) ? referenceFor(texts) : null;
    if (reference == null) {
      throw new IllegalArgumentException("A part of the id of the " + kind + " is null");
    }
    return reference;
  }

  /** Returns the key by which references name the entity stored under a key. */
  public Key referenceOf(Key key) {
    return isKey() ? key : key.flat();
  }

  /**
   * Returns the Java id of the entity stored under a key. Entities inside it have only their ids.
   */
  public Object idOf(Key key) {
    return idOf(key, UNMANAGED);
  }

  /** Like {@link #idOf(Key)}, with a source for the entities inside the id. */
  public Object idOf(Key key, References references) {
    if (fields.isEmpty() || field != null && idClass == null) {
      return field == null ? (Object) key.id() : field.valueIn(key);
    }
    return whole == null
        ? instanceFor(root, key, references)
        : requireNonNull(whole.parse(textsOf(key).iterator(), references));
  }

  /** Sets the id fields of an object from its key. */
  public void assign(Object instance, Key key, References references) {
    if (field != null) {
      field.set(instance, field.valueIn(key));
      return;
    }
    Iterator<String> texts = textsOf(key).iterator();
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).set(instance, fieldParts.get(i).parse(texts, references));
    }
  }

  /**
   * Generates what is missing of an object's id, and returns its reference, or null if a part that
   * the application has to set is null. The owner's key counts only where ids are keys.
   */
  public @Nullable Key complete(Object instance, Store store, @Nullable Key owner) {
    if (fields.isEmpty()) {
      return newKey(root.description().idSequence(), store);
    }
    for (FieldMapping part : generated) {
      if (isUnset(part, instance)) {
        part.set(
            instance,
            isKey()
                ? newKey(part.description.sequence(), store).withParent(owner)
                : GeneratedValues.next(part, store, kind));
      }
    }
    return referenceOfObject(instance);
  }

  private Key newKey(@Nullable Sequence sequence, Store store) {
    return inNamespace(
        Key.of(kind, GeneratedValues.nextNumber(sequence, store, kind, Long.MAX_VALUE)));
  }

  /** Learns from a new object how its class says that an id is yet to be generated. */
  void notePlaceholder(Object fresh) {
    if (field != null
        && generated()
        && field.get(fresh) instanceof Number number
        && number.longValue() <= 0) {
      placeholder = number;
    }
  }

  private boolean isUnset(FieldMapping part, Object instance) {
    return GeneratedValues.isUnset(part, instance)
        || placeholder != null && placeholder.equals(part.get(instance));
  }

  /** Returns the basic fields of the id, in the order of its texts. */
  List<IdPart.Scalar> leaves() {
    link();
    return leaves;
  }

  int width() {
    return Math.max(1, leaves.size());
  }

  List<String> textsOf(Key key) {
    if (isKey()) {
      return List.of(key.toString());
    }
    List<String> texts =
        !key.hasName()
            ? List.of(Long.toString(key.id()))
            : width() == 1 ? List.of(key.name()) : IdText.split(key.name());
    if (texts.size() != width() || key.hasName() == numeric) {
      throw new MappingException(
          root.toString(),
          "has ids of type " + type.getSimpleName() + ", which " + key + " does not fit",
          "Restore the id fields that the entity was stored with");
    }
    return texts;
  }

  Key referenceFor(List<String> texts) {
    return isKey()
        ? Key.parse(texts.get(0))
        : inNamespace(
            numeric
                ? Key.of(kind, Long.parseLong(texts.get(0)))
                : Key.of(kind, IdText.join(texts)));
  }

  /** Returns the error for a value that has not the type of an id. */
  public static IllegalArgumentException wrongType(Object id, String subject, Class<?> type) {
    return new IllegalArgumentException(
        "%s (%s) is not an id of %s, whose ids are of type %s"
            .formatted(id, id.getClass().getSimpleName(), subject, type.getSimpleName()));
  }

  private Object instanceFor(EntityMapping mapping, Key key, References references) {
    Object instance =
        Stream.concat(Stream.of(mapping), mapping.subMappings().stream())
            .filter(candidate -> !candidate.isAbstract())
            .findFirst()
            .orElseThrow()
            .newInstance(null);
    assign(instance, key, references);
    return instance;
  }

  private Key inNamespace(Key key) {
    return namespace.isEmpty() ? key : key.inNamespace(namespace);
  }

  private static boolean isWhole(Number number) {
    return number instanceof Long
        || GeneratedValues.isWhole(number.getClass())
            && !(number instanceof BigInteger big && big.bitLength() >= Long.SIZE);
  }
}
