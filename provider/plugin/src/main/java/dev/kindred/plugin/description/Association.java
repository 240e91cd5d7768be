package dev.kindred.plugin.description;

import dev.kindred.plugin.mapping.Cascade;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one side of a relation behaves.
 *
 * @param shared whether the mapping says that several objects may hold the same member
 * @param enforced whether references act as foreign keys
 * @param mapsId the id field that the member's id is copied to: empty for the whole id
 * @param sharesId whether the member is the one whose id equals the holder's
 */
public record Association(
    @Nullable String mappedBy,
    Set<Cascade> cascades,
    boolean removesOrphans,
    boolean eager,
    boolean shared,
    boolean enforced,
    @Nullable String mapsId,
    boolean sharesId,
    @Nullable LinkTable joinTable) {
  /** A lazy foreign key that passes no operation on. */
  public static final Association PLAIN =
      new Association(null, Set.of(), false, false, true, true, null, false, null);
}
