/** The adapter of the Jakarta Persistence kit. */
@NullMarked
package dev.kindred.official.jpa;

import org.jspecify.annotations.NullMarked;
