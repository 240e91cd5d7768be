/** The entity-level engine on any store of ordered bytes. */
@NullMarked
package dev.kindred.kv;

import org.jspecify.annotations.NullMarked;
