package dev.kindred.query.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entity class. */
public interface EntityType {
  /** The property that holds the entity name of an object, unless it is of the root class. */
  String CLASS_PROPERTY = "__class__";

  /** Returns the entity name. */
  String name();

  /** Returns the class. */
  Class<?> javaClass();

  /** Returns the top of the class's hierarchy, whose name is the kind. */
  EntityType root();

  /** Returns this class and all below it. */
  List<EntityType> subtypes();

  /** Returns the kind. */
  default String kind() {
    return root().name();
  }

  /** Returns the type of the objects, whose stored form is the key that references hold. */
  DataType references();

  /** Returns the type of JDO's object ids, which have the same stored form as the objects. */
  DataType objectIds();

  /** Returns the type of the ids: keys, or else the numbers or names that end them. */
  DataType id();

  /** Tells whether the kind has locators. */
  boolean locators();

  /** Returns the version, or null. */
  Attribute.@Nullable Basic version();

  /** Returns the persistent fields by name, inherited ones included. */
  Map<String, Attribute> attributes();
}
