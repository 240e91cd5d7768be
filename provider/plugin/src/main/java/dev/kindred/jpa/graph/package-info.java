/** Entity graphs, and loading by them. */
@NullMarked
package dev.kindred.jpa.graph;

import org.jspecify.annotations.NullMarked;
