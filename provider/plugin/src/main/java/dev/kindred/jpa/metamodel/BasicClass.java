package dev.kindred.jpa.metamodel;

import jakarta.persistence.metamodel.BasicType;

/** A type without attributes of its own. */
record BasicClass<X>(Class<X> getJavaType) implements BasicType<X> {
  @Override
  public PersistenceType getPersistenceType() {
    return PersistenceType.BASIC;
  }
}
