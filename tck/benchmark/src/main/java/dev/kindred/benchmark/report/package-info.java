/** The results, and the tables and the chart that show them. */
@NullMarked
package dev.kindred.benchmark.report;

import org.jspecify.annotations.NullMarked;
