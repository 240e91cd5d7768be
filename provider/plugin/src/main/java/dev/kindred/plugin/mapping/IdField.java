package dev.kindred.plugin.mapping;

import org.datanucleus.metadata.AbstractMemberMetaData;

/** The field that holds the id, which is stored in the key alone. */
public final class IdField extends FieldMapping {
  IdField(AbstractMemberMetaData metadata) {
    super(metadata, Members.propertyName(metadata));
  }

  @Override
  public boolean mutable() {
    return false;
  }
}
