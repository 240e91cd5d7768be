package dev.kindred;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The identity of an entity: a namespace and a path of (kind, id or name) elements.
 *
 * <p>Keys sort by namespace and then element by element, so a key is followed by its descendants.
 * Elements sort by kind, then ids before names. Any long is an id and any string is a name.
 */
public final class Key implements Comparable<Key>, Serializable {
  /** The most elements that a path may have. */
  public static final int MAX_DEPTH = 100;

  private static final long serialVersionUID = 1L;

  private final String namespace;
  private final @Nullable Key parent;
  private final String kind;
  private final long id;
  private final @Nullable String name;
  private final int depth;
  private final int hash;

  private Key(String namespace, @Nullable Key parent, String kind, long id, @Nullable String name) {
    if (kind.isEmpty()) {
      throw new IllegalArgumentException("A key's kind must not be empty");
    }
    this.depth = parent == null ? 1 : parent.depth + 1;
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "A key of kind " + kind + " would have more than " + MAX_DEPTH + " path elements");
    }
    this.namespace = namespace;
    this.parent = parent;
    this.kind = kind;
    this.id = id;
    this.name = name;
    int above = parent == null ? namespace.hashCode() : parent.hash;
    this.hash =
        (above + kind.hashCode()) * 0x9E3779B1
            + (name == null ? Long.hashCode(id) : name.hashCode());
  }

  /** Returns a root key with a numeric id, in the default namespace. */
  public static Key of(String kind, long id) {
    return new Key("", null, kind, id, null);
  }

  /** Returns a root key with a name, in the default namespace. */
  public static Key of(String kind, String name) {
    return new Key("", null, kind, 0, Objects.requireNonNull(name, "name"));
  }

  /**
   * Reads the form that {@link #toString} prints.
   *
   * @throws IllegalArgumentException naming the position, if the text is not a key
   */
  public static Key parse(String text) {
    return KeyText.parse(text);
  }

  /** Returns the key of a child with a numeric id. */
  public Key child(String kind, long id) {
    return new Key(namespace, this, kind, id, null);
  }

  /** Returns the key of a named child. */
  public Key child(String kind, String name) {
    return new Key(namespace, this, kind, 0, Objects.requireNonNull(name, "name"));
  }

  /** Returns the namespace, which is empty by default. */
  public String namespace() {
    return namespace;
  }

  /** Returns the parent, or null for a root. */
  public @Nullable Key parent() {
    return parent;
  }

  /** Returns the first element of the path, which identifies the entity group. */
  public Key root() {
    return parent == null ? this : parent.root();
  }

  /** Returns the number of elements in the path: 1 for a root. */
  public int depth() {
    return depth;
  }

  /** Returns the kind of the last element. */
  public String kind() {
    return kind;
  }

  /** Tells whether the last element has a name rather than a numeric id. */
  public boolean hasName() {
    return name != null;
  }

  /** Returns the numeric id, or throws IllegalStateException if the key has a name. */
  public long id() {
    if (name != null) {
      throw new IllegalStateException(this + " has a name, not a numeric id");
    }
    return id;
  }

  /** Returns the name, or throws IllegalStateException if the key has a numeric id. */
  public String name() {
    if (name == null) {
      throw new IllegalStateException(this + " has a numeric id, not a name");
    }
    return name;
  }

  /** Returns the same path in another namespace. */
  public Key inNamespace(String namespace) {
    if (namespace.equals(this.namespace)) {
      return this;
    }
    return new Key(
        namespace, parent == null ? null : parent.inNamespace(namespace), kind, id, name);
  }

  /** Returns the last element under another parent, in its namespace, or as a root if null. */
  public Key withParent(@Nullable Key parent) {
    if (parent == this.parent) {
      return this;
    }
    return new Key(parent == null ? namespace : parent.namespace, parent, kind, id, name);
  }

  /**
   * Returns the last element alone, as a root: {@code /Client:1/Contract:2} gives {@code
   * /Contract:2}.
   */
  public Key flat() {
    return withParent(null);
  }

  /** Tells whether this key is {@code ancestor} or lies below it. */
  public boolean startsWith(Key ancestor) {
    return truncate(ancestor.depth).equals(ancestor);
  }

  /**
   * Returns the key that this one has once {@code from}, itself or an ancestor, becomes {@code to}.
   */
  public Key rebase(Key from, Key to) {
    if (equals(from)) {
      return to;
    }
    if (parent == null) {
      throw new IllegalArgumentException(from + " is not an ancestor of a key under " + this);
    }
    return withParent(parent.rebase(from, to));
  }

  private Key truncate(int length) {
    return parent == null || depth <= length ? this : parent.truncate(length);
  }

  @Override
  public int compareTo(Key other) {
    int order = truncate(other.depth).compareAtSameDepth(other.truncate(depth));
    return order != 0 ? order : Integer.compare(depth, other.depth);
  }

  private int compareAtSameDepth(Key other) {
    if (this == other) {
      return 0;
    }
    int order =
        parent == null || other.parent == null
            ? namespace.compareTo(other.namespace)
            : parent.compareAtSameDepth(other.parent);
    if (order == 0) {
      order = kind.compareTo(other.kind);
    }
    if (order != 0) {
      return order;
    }
    if (name == null) {
      return other.name == null ? Long.compare(id, other.id) : -1;
    }
    return other.name == null ? 1 : name.compareTo(other.name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || other instanceof Key key
            && hash == key.hash
            && id == key.id
            && kind.equals(key.kind)
            && Objects.equals(name, key.name)
            && Objects.equals(parent, key.parent)
            && namespace.equals(key.namespace);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /**
   * Prints the key as {@code /Client:"Bob"/Contract:1}. A namespace comes first, in quotes, and a
   * kind is quoted unless it is a plain word.
   */
  @Override
  public String toString() {
    return KeyText.print(this);
  }

  private Object writeReplace() {
    return new Serialized(toString());
  }

  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("A key is serialized as its text");
  }

  private record Serialized(String text) implements Serializable {
    private Object readResolve() {
      return parse(text);
    }
  }
}
