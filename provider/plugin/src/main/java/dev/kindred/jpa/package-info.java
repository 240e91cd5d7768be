/** Kindred's Jakarta Persistence provider. */
@NullMarked
package dev.kindred.jpa;

import org.jspecify.annotations.NullMarked;
