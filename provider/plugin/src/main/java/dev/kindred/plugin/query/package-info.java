/** Runs queries over mapped classes, for JPA and JDO alike. */
@NullMarked
package dev.kindred.plugin.query;

import org.jspecify.annotations.NullMarked;
