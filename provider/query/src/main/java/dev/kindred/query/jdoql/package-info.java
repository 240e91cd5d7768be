/** Reads JDOQL into the statements that the binder takes. */
@NullMarked
package dev.kindred.query.jdoql;

import org.jspecify.annotations.NullMarked;
