package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.UnavailableException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.Env;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.Status;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteOptions;

/** An open RocksDB with its options, and the native objects that must outlive it. */
final class RocksDatabase {
  private static final long MEMTABLE_BYTES = 32L << 20;
  private static final String RESTORE = "restore a backup";

  final RocksDB db;
  final WriteOptions writeOptions;

  private final @Nullable StoreDirectory directory;

  /** Closed in the reverse order of their making. */
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  /** Opens the database in a directory, which it takes over, or else in memory. */
  RocksDatabase(@Nullable StoreDirectory directory, long blockCacheBytes) {
    this.directory = directory;
    if (directory != null) {
      own(directory);
    }
    boolean opened = false;
    try {
      NativeLibrary.load();
      Options options = options(blockCacheBytes);
      if (directory == null) {
        options.setEnv(own(new RocksMemEnv(Env.getDefault()))).setAvoidFlushDuringShutdown(true);
      }
      this.writeOptions = own(new WriteOptions()).setDisableWAL(directory == null);
      this.db =
          own(RocksDB.open(options, directory == null ? "/kindred" : directory.path().toString()));
      if (directory != null) {
        directory.markOpened();
      }
      opened = true;
    } catch (RocksDBException | IOException e) {
      throw failure("opened", e, directory == null ? RESTORE : directory.remedy());
    } finally {
      if (!opened) {
        release();
      }
    }
  }

  private Options options(long blockCacheBytes) {
    BlockBasedTableConfig tables =
        new BlockBasedTableConfig()
            .setBlockCache(own(new LRUCache(blockCacheBytes)))
            .setFilterPolicy(own(new BloomFilter(10)));
    return own(new Options())
        .setCreateIfMissing(directory == null || directory.isNew())

        // Recovery to a point in time would silently drop every commit after a damaged record.
        .setWalRecoveryMode(
            directory != null && directory.needsLog()
                ? WALRecoveryMode.TolerateCorruptedTailRecords
                : WALRecoveryMode.PointInTimeRecovery)
        .setTableFormatConfig(tables)
        .setCompressionType(CompressionType.LZ4_COMPRESSION)
        .setWriteBufferSize(MEMTABLE_BYTES)
        .setMaxWriteBufferNumber(3)
        // Every insert first asks for a key that is absent.
        .setMemtableWholeKeyFiltering(true)
        .setMemtablePrefixBloomSizeRatio(0.02)
        .setAllowConcurrentMemtableWrite(false)
        .setMaxFileOpeningThreads(1)
        .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
        .setKeepLogFileNum(2)
        .setStatsDumpPeriodSec(0)
        .setStatsPersistPeriodSec(0);
  }

  private <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  boolean isDurable() {
    return directory != null;
  }

  /** Returns the error for an operation that changed nothing. */
  DatastoreException failure(String verb, Exception cause) {
    return failure(verb, cause, RESTORE);
  }

  private DatastoreException failure(String verb, Exception cause, String remedy) {
    String message = name() + " could not be " + verb + ": " + cause.getMessage();
    Status status = cause instanceof RocksDBException rocks ? rocks.getStatus() : null;
    // RocksDB reports the missing files of an existing store as an invalid argument.
    boolean damaged =
        status != null
            && (status.getCode() == Status.Code.Corruption
                || status.getCode() == Status.Code.InvalidArgument);
    return damaged
        ? new CorruptionException(message + "; " + remedy, null, cause)
        : new UnavailableException(message, cause);
  }

  /** Returns the error for a write whose log record may have reached the disk. */
  DatastoreException uncertainWrite(RocksDBException cause) {
    return new OutcomeUnknownException(
        name() + " could not be written: " + cause.getMessage(), cause);
  }

  private String name() {
    return directory == null ? "The store in memory" : "The store in " + directory.path();
  }

  void close() {
    try (FlushOptions flush = new FlushOptions().setWaitForFlush(true)) {
      if (directory != null) {
        db.flush(flush);
        directory.markFlushed();
      }
    } catch (RocksDBException | IOException e) {
      throw failure("flushed", e);
    } finally {
      release();
    }
  }

  private void release() {
    try {
      while (!resources.isEmpty()) {
        resources.pop().close();
      }
    } catch (Exception e) {
      throw failure("closed", e);
    }
  }
}
