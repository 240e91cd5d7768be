package dev.kindred.jdo;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.IdMapping;
import java.util.UUID;
import javax.jdo.JDOUserException;
import org.datanucleus.api.jdo.DataNucleusHelperJDO;
import org.datanucleus.identity.DatastoreId;
import org.datanucleus.identity.SingleFieldId;

/** Reads the many forms in which JDO applications name an object. */
final class JdoIdentities {
  /** The class and the reference that an identity stands for. */
  record Target(EntityMapping mapping, Key reference) {}

  private final JdoContext context;

  JdoIdentities(JdoContext context) {
    this.context = context;
  }

  /** Resolves an object id, which names its class. */
  Target resolve(Object identity) {
    Object id =
        identity instanceof javax.jdo.identity.SingleFieldIdentity single
            ? DataNucleusHelperJDO.getDataNucleusIdentityForSingleFieldIdentity(single)
            : identity;
    if (id instanceof SingleFieldId<?, ?> single) {
      return resolve(classNamed(single.getTargetClassName()), single.getKeyAsObject());
    } else if (id instanceof DatastoreId generated) {
      return resolve(classNamed(generated.getTargetClassName()), generated.getKeyAsObject());
    }
    EntityMapping mapping =
        id instanceof Key key
            ? context.unitOfWork().shared().mappings().findKind(key.kind())
            : null;
    if (mapping == null) {
      throw new JDOUserException(identity + " is not an object id. Use getObjectById(Class, key).");
    }
    return resolve(mapping.type(), id);
  }

  /** Resolves the value of a primary key, its text, a {@link Key} or an object id. */
  Target resolve(Class<?> type, Object key) {
    if (key instanceof SingleFieldId
        || key instanceof DatastoreId
        || key instanceof javax.jdo.identity.SingleFieldIdentity) {
      return resolve(key);
    }
    EntityMapping mapping = context.mappingOf(type);
    try {
      return new Target(
          mapping,
          mapping.id().referenceFor(key instanceof String text ? parse(mapping.id(), text) : key));
    } catch (IllegalArgumentException e) {
      throw new JDOUserException(e.getMessage(), e);
    }
  }

  private Object parse(IdMapping ids, String text) {
    if (ids.isKey()) {
      return Key.parse(text);
    } else if (ids.type() == UUID.class) {
      return UUID.fromString(text);
    } else if (ids.field() == null && text.contains("[OID]")) {
      return context.getNucleusContext().getIdentityManager().getDatastoreId(text).getKeyAsObject();
    }
    return Number.class.isAssignableFrom(ids.type()) ? Long.valueOf(text) : text;
  }

  private Class<?> classNamed(String name) {
    return context.getClassLoaderResolver().classForName(name);
  }
}
