package dev.kindred.plugin.description;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a member says about its column, or about its join columns.
 *
 * @param names the names, which are none if the mapping leaves them to defaults
 * @param referenced for each name, the target's column or an empty string
 * @param storedName the name that the member's property should have, if not the member's own
 * @param secondary whether the column is outside the class's own table
 */
public record Columns(
    List<String> names,
    List<String> referenced,
    @Nullable String storedName,
    boolean required,
    boolean unique,
    boolean indexed,
    boolean insertable,
    boolean updatable,
    boolean secondary) {
  /** The columns of a member that says nothing. */
  public static final Columns DEFAULT =
      new Columns(List.of(), List.of(), null, false, false, false, true, true, false);

  /** Tells whether the member is never written. */
  public boolean readOnly() {
    return !insertable && !updatable;
  }

  /** Returns a name without SQL's quotes. */
  public static String unquoted(String identifier) {
    return identifier.strip().replaceAll("^[\"`\\[]|[\"`\\]]$", "");
  }

  /** Naming strategies turn {@code lastName} into {@code last_name}, and SQL ignores case. */
  public static String canonical(String identifier) {
    return unquoted(identifier).replace("_", "").toLowerCase(Locale.ROOT);
  }
}
