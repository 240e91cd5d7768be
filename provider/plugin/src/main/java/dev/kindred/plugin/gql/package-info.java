/** Reads GQL over mapped classes, by the names of their tables and columns as well as their own. */
@NullMarked
package dev.kindred.plugin.gql;

import org.jspecify.annotations.NullMarked;
