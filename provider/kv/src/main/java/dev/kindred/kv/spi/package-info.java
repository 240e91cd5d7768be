/** What a store of ordered bytes implements. Keys sort by unsigned byte. */
@NullMarked
package dev.kindred.kv.spi;

import org.jspecify.annotations.NullMarked;
