/** Runs a compatibility kit that the user has built, and reports on it. */
@NullMarked
package dev.kindred.official;

import org.jspecify.annotations.NullMarked;
