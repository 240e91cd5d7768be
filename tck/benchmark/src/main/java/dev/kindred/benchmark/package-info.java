/** Runs the same workloads on Kindred's interfaces and on a peer, each in a JVM of its own. */
@NullMarked
package dev.kindred.benchmark;

import org.jspecify.annotations.NullMarked;
