/** What runs in a contender's own JVM. */
@NullMarked
package dev.kindred.benchmark.workload;

import org.jspecify.annotations.NullMarked;
