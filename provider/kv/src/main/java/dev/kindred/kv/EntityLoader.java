package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.kv.spi.ByteReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads entities through the cache. The caller gives the version at which its read began. */
final class EntityLoader {
  private final EntityCache cache;
  private final EntityCodec codec;

  EntityLoader(EntityCache cache, EntityCodec codec) {
    this.cache = cache;
    this.codec = codec;
  }

  EntityCodec codec() {
    return codec;
  }

  boolean noCommitSince(long version) {
    return cache.noCommitSince(version);
  }

  /** Returns the entity that a key of a page was last linked to, if that is still right. */
  @Nullable Entity linked(@Nullable Page page, int index, long version) {
    return page != null && cache.read(page.get(index), version) instanceof Entity entity
        ? entity
        : null;
  }

  /** Returns the entity for a key of a page if it is cached, and links the key to it. */
  @Nullable Entity link(@Nullable Page page, int index, Key key, long version) {
    CachedEntity entry = cache.find(key);
    if (page != null) {
      page.set(index, entry);
    }
    return cache.read(entry, version) instanceof Entity entity ? entity : null;
  }

  @Nullable Entity get(Key key, ByteReader storage, long version) {
    Object known = cache.lookup(key, version);
    if (known != null) {
      return known instanceof Entity entity ? entity : null;
    }
    return load(key, storage.get(Tables.entity(key)), version);
  }

  List<@Nullable Entity> getFirst(
      List<Key> keys, long enoughBytes, ByteReader storage, long version) {
    List<@Nullable Entity> entities = new ArrayList<>(keys.size());
    List<Integer> missed = new ArrayList<>();
    List<byte[]> wanted = new ArrayList<>();
    for (Key key : keys) {
      Object known = cache.lookup(key, version);
      if (known == null) {
        missed.add(entities.size());
        wanted.add(Tables.entity(key));
      }
      entities.add(known instanceof Entity entity ? entity : null);
    }
    List<byte @Nullable []> stored =
        wanted.isEmpty() ? List.of() : storage.getFirst(wanted, enoughBytes);
    for (int i = 0; i < stored.size(); i++) {
      int position = missed.get(i);
      entities.set(position, load(keys.get(position), stored.get(i), version));
    }
    return stored.size() < wanted.size()
        ? entities.subList(0, missed.get(stored.size()))
        : entities;
  }

  /** Like {@link #get}, but leaves the cache alone: for a key that is about to be written. */
  @Nullable Entity peek(Key key, ByteReader storage, long version) {
    Object known = cache.lookup(key, version);
    if (known != null) {
      return known instanceof Entity entity ? entity : null;
    }
    return decode(key, storage.get(Tables.entity(key)));
  }

  /** Decodes and caches what storage holds for a key. */
  @Nullable Entity load(Key key, byte @Nullable [] stored, long version) {
    Entity entity = decode(key, stored);
    cache.offer(key, entity, version);
    return entity;
  }

  /**
   * Like {@link #load}, for a long scan, which may use spare room in the cache but evicts nothing.
   */
  @Nullable Entity loadInPassing(Key key, byte[] stored, long version) {
    return cache.hasRoom() ? load(key, stored, version) : decode(key, stored);
  }

  private @Nullable Entity decode(Key key, byte @Nullable [] stored) {
    return stored == null ? null : codec.decode(key, stored);
  }
}
