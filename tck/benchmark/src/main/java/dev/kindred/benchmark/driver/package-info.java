/** The contenders, and the same operations through each of their interfaces. */
@NullMarked
package dev.kindred.benchmark.driver;

import org.jspecify.annotations.NullMarked;
