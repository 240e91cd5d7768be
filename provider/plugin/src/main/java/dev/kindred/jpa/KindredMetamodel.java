package dev.kindred.jpa;

import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.Mappings;
import jakarta.persistence.metamodel.EntityType;
import org.datanucleus.api.jakarta.metamodel.MetamodelImpl;
import org.datanucleus.metadata.MetaDataManager;

/** DataNucleus's metamodel, with the lookup by name that Jakarta Persistence 3.2 adds. */
@SuppressWarnings({"unchecked", "rawtypes"}) // The superclass has raw types.
final class KindredMetamodel extends MetamodelImpl {
  private final Mappings mappings;

  KindredMetamodel(MetaDataManager metadata, Mappings mappings) {
    super(metadata);
    this.mappings = mappings;
  }

  @Override
  public EntityType<?> entity(String name) {
    EntityMapping mapping = mappings.findKind(name);
    if (mapping == null) {
      throw new IllegalArgumentException("The unit has no entity named " + name + ".");
    }
    return entity(mapping.type());
  }
}
