package dev.kindred.engine.rocksdb;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.rocksdb.AbstractEventListener;
import org.rocksdb.BackgroundErrorReason;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.Env;
import org.rocksdb.FlushOptions;
import org.rocksdb.IndexType;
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
  static final long MEMTABLE_BYTES = 32L << 20;

  final RocksDB db;
  final WriteOptions writeOptions;
  final Failures failures;

  /** If not, it needs no room on the disk. */
  final boolean writable;

  private final @Nullable StoreDirectory directory;

  /** Closed in the reverse order of their making. */
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  /** Opens the database in a directory, or else in memory. */
  RocksDatabase(@Nullable StoreDirectory directory, long blockCacheBytes, boolean writable) {
    this.directory = directory;
    this.writable = writable;
    this.failures = Failures.of(directory);
    boolean opened = false;
    try {
      NativeLibrary.load();
      Options options = options(blockCacheBytes);
      if (directory == null) {
        options.setEnv(own(new RocksMemEnv(Env.getDefault()))).setAvoidFlushDuringShutdown(true);
      }
      this.writeOptions = own(new WriteOptions()).setDisableWAL(directory == null);
      String path = directory == null ? "/kindred" : directory.path().toString();
      this.db = own(writable ? RocksDB.open(options, path) : RocksDB.openReadOnly(options, path));
      if (directory != null) {
        directory.requireRecovered(sequence());
        if (writable) {
          directory.markOpened(sequence(), Manifest.of(db));
        }
      }
      opened = true;
    } catch (RocksDBException | IOException e) {
      throw failures.failed("opened", e, directory == null ? Failures.RESTORE : directory.remedy());
    } finally {
      if (!opened) {
        close();
      }
    }
  }

  private Options options(long blockCacheBytes) throws IOException {
    // Has each log name the one before it, so that a missing log is noticed. It has no setter.
    Properties tracking = new Properties();
    tracking.setProperty(
        "track_and_verify_wals", String.valueOf(directory != null && directory.canTrackLogs()));
    BlockBasedTableConfig tables =
        new BlockBasedTableConfig()
            .setBlockCache(own(new LRUCache(blockCacheBytes)))
            .setFilterPolicy(own(new BloomFilter(10)))
            // Filters and block indexes grow with the data, so they share the cache, in small
            // parts.
            .setCacheIndexAndFilterBlocks(true)
            .setIndexType(IndexType.kTwoLevelIndexSearch)
            .setPartitionFilters(true)
            .setMetadataBlockSize(16 << 10)
            .setPinL0FilterAndIndexBlocksInCache(true);
    return own(new Options(
            own(DBOptions.getDBOptionsFromProps(tracking)), own(new ColumnFamilyOptions())))
        .setCreateIfMissing(directory == null || directory.isNew())
        // Recovery to a point in time would silently drop every commit after a damaged record.
        .setWalRecoveryMode(
            directory != null && directory.needsLog()
                ? WALRecoveryMode.TolerateCorruptedTailRecords
                : WALRecoveryMode.PointInTimeRecovery)
        .setListeners(List.of(own(new NoRecoveryInBackground())))
        .setTableFormatConfig(tables)
        .setCompressionType(CompressionType.LZ4_COMPRESSION)
        // Most gets find their key, so filters of the last level would only crowd the cache.
        .setOptimizeFiltersForHits(true)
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

  /** While RocksDB waits for room on the disk, it would keep a stalled write waiting too. */
  private static final class NoRecoveryInBackground extends AbstractEventListener {
    NoRecoveryInBackground() {
      super(EnabledEventCallback.ON_ERROR_RECOVERY_BEGIN);
    }

    @Override
    public boolean onErrorRecoveryBegin(BackgroundErrorReason reason, Status error) {
      return false;
    }
  }

  private <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  /** Returns the number of changes that have ever been applied. */
  long sequence() {
    return db.getLatestSequenceNumber();
  }

  /** Returns false if RocksDB will not, since an append to the log has failed. */
  boolean syncLog() throws RocksDBException {
    try {
      if (writable) {
        db.syncWal();
      }
      return writable;
    } catch (RocksDBException e) {
      if (String.valueOf(e.getMessage()).contains("Writer has previous error")) {
        return false;
      }
      throw e;
    }
  }

  /** Reads every table from the disk. Closing waits for it. */
  synchronized void verifyChecksums() throws RocksDBException {
    if (!resources.isEmpty()) {
      db.verifyChecksum();
    }
  }

  /** Moves every commit from the log into the tables, unless the disk has no room for that. */
  void flush() {
    try (FlushOptions flush = new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true)) {
      if (directory != null) {
        db.flush(flush);
        directory.markFlushed(Manifest.of(db));
      }
    } catch (RocksDBException e) {
      if (!Failures.isRefusedByDisk(e)) {
        throw failures.failed("flushed", e);
      }
    } catch (IOException e) {
      // The directory stays marked as not closed, so the next opening replays the log.
    }
  }

  synchronized void close() {
    try {
      while (!resources.isEmpty()) {
        resources.pop().close();
      }
    } catch (Exception e) {
      throw failures.failed("closed", e);
    }
  }
}
