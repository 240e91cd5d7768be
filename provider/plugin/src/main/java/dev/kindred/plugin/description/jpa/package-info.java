/** Reads Jakarta Persistence's annotations and {@code orm.xml}. */
@NullMarked
package dev.kindred.plugin.description.jpa;

import org.jspecify.annotations.NullMarked;
