/** Queries over entities: filters, order, cursors and plans. */
@NullMarked
package dev.kindred.datastore.query;

import org.jspecify.annotations.NullMarked;
