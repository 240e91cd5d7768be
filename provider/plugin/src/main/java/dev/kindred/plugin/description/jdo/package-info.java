/** Describes classes from the JDO metadata that DataNucleus has read. */
@NullMarked
package dev.kindred.plugin.description.jdo;

import org.jspecify.annotations.NullMarked;
