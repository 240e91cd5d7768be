/** The store manager that DataNucleus finds for a {@code kindred:} URL. */
@NullMarked
package dev.kindred.plugin.nucleus;

import org.jspecify.annotations.NullMarked;
