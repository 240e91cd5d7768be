/** The types that applications use in their entity classes. */
@NullMarked
package dev.kindred;

import org.jspecify.annotations.NullMarked;
