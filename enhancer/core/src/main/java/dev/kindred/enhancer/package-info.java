/** Rewrites compiled JPA and JDO classes so that the provider sees their reads and writes. */
@NullMarked
package dev.kindred.enhancer;

import org.jspecify.annotations.NullMarked;
