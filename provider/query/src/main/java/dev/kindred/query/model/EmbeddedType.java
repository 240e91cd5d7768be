package dev.kindred.query.model;

import java.util.Map;

/** An embeddable class, in the place where one field has it. */
public interface EmbeddedType {
  /** Returns the class. */
  Class<?> javaClass();

  /** Returns the property that is not null if there is an object. */
  String marker();

  /** Returns the persistent fields by name. */
  Map<String, Attribute> attributes();

  /** Tells whether the object is the id of its entity. */
  boolean isId();
}
