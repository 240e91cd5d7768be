/** Loads YAML files of objects into a store that has none of their classes. */
@NullMarked
package dev.kindred.spring.seed;

import org.jspecify.annotations.NullMarked;
