/** Runs the JDO kit: one JVM and one store for each configuration and identity type. */
@NullMarked
package dev.kindred.official.jdo;

import org.jspecify.annotations.NullMarked;
