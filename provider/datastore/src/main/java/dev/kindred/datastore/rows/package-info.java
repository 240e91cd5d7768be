/**
 * The order-preserving encoding, and the rows and scans built on it. Engines and the transaction
 * buffer share these, so that committed and buffered rows merge by comparing bytes.
 */
@NullMarked
package dev.kindred.datastore.rows;

import org.jspecify.annotations.NullMarked;
