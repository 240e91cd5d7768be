package dev.kindred.jpa.metamodel;

import dev.kindred.plugin.description.MemberDescription;
import jakarta.persistence.metamodel.EmbeddableType;
import java.util.List;

/** The type of embedded objects. */
final class EmbeddableClass<X> extends ManagedClass<X> implements EmbeddableType<X> {
  EmbeddableClass(KindredMetamodel model, Class<X> type, List<MemberDescription> members) {
    super(model, type, members);
  }

  @Override
  public PersistenceType getPersistenceType() {
    return PersistenceType.EMBEDDABLE;
  }
}
