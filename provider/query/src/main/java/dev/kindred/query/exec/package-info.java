/** Operators that read and combine rows. */
@NullMarked
package dev.kindred.query.exec;

import org.jspecify.annotations.NullMarked;
