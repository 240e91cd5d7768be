/** How classes lie in entities, resolved once from DataNucleus's metadata and the catalog. */
@NullMarked
package dev.kindred.plugin.mapping;

import org.jspecify.annotations.NullMarked;
