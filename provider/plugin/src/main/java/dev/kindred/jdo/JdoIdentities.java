package dev.kindred.jdo;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.IdMapping;
import dev.kindred.plugin.mapping.Mappings;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.UUID;
import javax.jdo.JDOUserException;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.identity.DatastoreId;
import org.datanucleus.identity.IdentityUtils;
import org.datanucleus.identity.SingleFieldId;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.jspecify.annotations.Nullable;

/** Reads the many forms in which JDO applications name an object. */
final class JdoIdentities {
  /** The class and the reference that an identity stands for. */
  record Target(EntityMapping mapping, Key reference) {}

  private final JdoContext context;

  JdoIdentities(JdoContext context) {
    this.context = context;
  }

  /** Resolves an object id, which tells its class. */
  Target resolve(Object identity) {
    String className = targetClassName(identity);
    Mappings mappings = context.unitOfWork().shared().mappings();
    EntityMapping mapping =
        className != null
            ? context.mappingOf(context.getClassLoaderResolver().classForName(className))
            : identity instanceof Key key
                ? mappings.findKind(key.kind())
                : userOf(identity.getClass());
    if (mapping == null) {
      throw new JDOUserException(identity + " is not an object id. Use getObjectById(Class, key).");
    }
    return target(mapping, identity);
  }

  /** Resolves the value of a primary key, its text, a {@link Key} or an object id. */
  Target resolve(Class<?> type, Object key) {
    return namesClass(key) ? resolve(key) : target(context.mappingOf(type), key);
  }

  static boolean namesClass(Object identity) {
    return identity instanceof SingleFieldId
        || identity instanceof DatastoreId
        || identity instanceof javax.jdo.identity.SingleFieldIdentity;
  }

  private Target target(EntityMapping mapping, Object key) {
    try {
      return new Target(
          mapping,
          mapping.id().referenceFor(key instanceof String text ? parse(mapping, text) : key));
    } catch (IllegalArgumentException e) {
      throw new JDOUserException(e.getMessage(), e);
    }
  }

  private static @Nullable String targetClassName(Object identity) {
    return identity instanceof javax.jdo.identity.SingleFieldIdentity single
        ? single.getTargetClassName()
        : IdentityUtils.getTargetClassNameForIdentity(identity);
  }

  /**
   * Returns the hierarchy whose object ids have a class, which may be nested in a class not met
   * yet.
   */
  private @Nullable EntityMapping userOf(Class<?> idClass) {
    for (EntityMapping mapping : context.unitOfWork().shared().mappings().all()) {
      if (mapping.description().idClass() == idClass) {
        return mapping;
      }
    }
    Collection<AbstractClassMetaData> declared =
        context.getMetaDataManager().getClassMetaDataWithApplicationId(idClass.getName());
    Class<?> user =
        declared == null || declared.isEmpty()
            ? idClass.getEnclosingClass()
            : context
                .getClassLoaderResolver()
                .classForName(declared.iterator().next().getFullClassName());
    return user == null || !Persistable.class.isAssignableFrom(user)
        ? null
        : context.mappingOf(user).root();
  }

  private Object parse(EntityMapping mapping, String text) {
    IdMapping ids = mapping.id();
    if (mapping.description().idClass() != null && !mapping.isJpa()) {
      return context.newObjectId(mapping.type(), text);
    } else if (ids.isKey()) {
      return Key.parse(text);
    } else if (ids.type() == UUID.class) {
      return UUID.fromString(text);
    } else if (ids.fields().isEmpty() && text.contains("[OID]")) {
      return context.getNucleusContext().getIdentityManager().getDatastoreId(text);
    } else if (ids.type() == BigDecimal.class) {
      return new BigDecimal(text);
    } else if (ids.type() == Character.class && text.length() == 1) {
      return text.charAt(0);
    }
    return Number.class.isAssignableFrom(ids.type()) ? Long.valueOf(text) : text;
  }
}
