/** The metamodel of a persistence unit. */
@NullMarked
package dev.kindred.jpa.metamodel;

import org.jspecify.annotations.NullMarked;
