/** JDO's rules, behind DataNucleus's {@code PersistenceManager}. */
@NullMarked
package dev.kindred.jdo;

import org.jspecify.annotations.NullMarked;
