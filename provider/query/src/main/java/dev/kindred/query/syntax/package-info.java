/** Statements as they were written, in any language, before their names are resolved. */
@NullMarked
package dev.kindred.query.syntax;

import org.jspecify.annotations.NullMarked;
