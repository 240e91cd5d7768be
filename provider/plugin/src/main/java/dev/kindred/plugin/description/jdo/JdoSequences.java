package dev.kindred.plugin.description.jdo;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.plugin.description.Sequence;
import dev.kindred.plugin.mapping.MappingException;
import javax.jdo.JDOUnsupportedOptionException;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.metadata.MetaDataManager;
import org.datanucleus.metadata.SequenceMetaData;
import org.datanucleus.metadata.SequenceStrategy;
import org.jspecify.annotations.Nullable;

/** Describes JDO's sequences. */
public final class JdoSequences {
  private JdoSequences() {}

  /** Describes a declared sequence, unless it asks for numbers without gaps. */
  public static Sequence of(SequenceMetaData declared) {
    String name = declared.getFullyQualifiedName();
    if (declared.getStrategy() == SequenceStrategy.CONTIGUOUS) {
      throw new JDOUnsupportedOptionException(
          "The sequence %s is contiguous, but a rollback or a crash leaves gaps. Make it noncontiguous, or count in a locked object."
              .formatted(name));
    }
    return inStore(
        requireNonNullElse(declared.getDatastoreSequence(), name), declared.getInitialValue());
  }

  /**
   * Returns the sequence that a field or a datastore identity names, or null. A name that is not
   * declared is that of a sequence in the store.
   */
  static @Nullable Sequence named(
      @Nullable String name, String user, MetaDataManager metadata, ClassLoaderResolver classes) {
    if (name == null || name.isBlank()) {
      return null;
    }
    SequenceMetaData declared = metadata.getMetaDataForSequence(classes, name);
    if (declared == null) {
      return inStore(name, 1);
    } else if (declared.getFactoryClass() != null) {
      throw new MappingException(
          user,
          "is generated from the sequence " + name + ", which has a factory class",
          "Set the value from getSequence, or name a sequence without one");
    }
    return of(declared);
  }

  private static Sequence inStore(String name, long first) {
    return new Sequence("#" + name, first);
  }
}
