/** Makes a store fail on demand, so that applications can test how they cope. */
@NullMarked
package dev.kindred.datastore.testing;

import org.jspecify.annotations.NullMarked;
