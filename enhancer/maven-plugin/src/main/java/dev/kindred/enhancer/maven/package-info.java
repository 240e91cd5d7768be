/** The Maven goals that run the enhancer. */
@NullMarked
package dev.kindred.enhancer.maven;

import org.jspecify.annotations.NullMarked;
