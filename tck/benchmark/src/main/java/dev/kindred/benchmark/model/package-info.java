/** The entity classes that every provider stores. */
@NullMarked
package dev.kindred.benchmark.model;

import org.jspecify.annotations.NullMarked;
