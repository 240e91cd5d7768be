/** The store as Kindred's query layer and plugin use it. Applications use the native API. */
@NullMarked
package dev.kindred.datastore.store;

import org.jspecify.annotations.NullMarked;
