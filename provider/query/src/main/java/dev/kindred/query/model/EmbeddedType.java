package dev.kindred.query.model;

import java.util.List;
import java.util.Map;

/** An embeddable class, in the place where one field has it. */
public interface EmbeddedType {
  /** Returns the class. */
  Class<?> javaClass();

  /** Returns the property that is not null if there is an object. */
  String marker();

  /** Returns the values that the marker has for the objects of a subclass. */
  List<String> markersOf(Class<?> subclass);

  /** Returns the persistent fields by name. */
  Map<String, Attribute> attributes();

  /** Tells whether the object is the id of its entity. */
  boolean isId();
}
