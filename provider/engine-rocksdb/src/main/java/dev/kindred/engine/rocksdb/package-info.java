/** The embedded engine: the store of ordered bytes on RocksDB, in a directory or in memory. */
@NullMarked
package dev.kindred.engine.rocksdb;

import org.jspecify.annotations.NullMarked;
