package dev.kindred.plugin.description;

import java.util.Set;

/**
 * The join table that a relation names. All names are canonical, and columns that are left to
 * defaults are absent.
 */
public record LinkTable(
    String name, Set<String> holderColumns, Set<String> memberColumns, boolean readOnly) {
  /** Tells whether another relation reads the same rows from the same end. */
  public boolean runsWith(LinkTable other) {
    return name.equals(other.name) && holderColumns.equals(other.holderColumns);
  }

  /** Tells whether another relation may read the same rows from the other end. */
  public boolean runsAgainst(LinkTable other) {
    return name.equals(other.name)
        && agree(holderColumns, other.memberColumns)
        && agree(memberColumns, other.holderColumns);
  }

  private static boolean agree(Set<String> one, Set<String> other) {
    return one.isEmpty() || other.isEmpty() || one.equals(other);
  }
}
