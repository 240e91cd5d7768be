package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.DatastoreCounter;
import dev.kindred.datastore.DatastoreReader;
import dev.kindred.datastore.DatastoreWriter;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.Gql;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryEngine;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.query.QueryResults;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reads and writes of the native API, for a datastore and for a transaction alike. */
abstract class NativeOperations implements DatastoreReader, DatastoreWriter {
  final StoreHandle store;
  private final String namespace;

  NativeOperations(StoreHandle store, String namespace) {
    this.store = store;
    this.namespace = namespace;
  }

  /** Returns the session to read from, which the caller need not end. */
  abstract Session session();

  /** Runs writes in the transaction, or else in a commit of their own. */
  abstract void write(Consumer<Session> writes);

  @Override
  public String namespace() {
    return namespace;
  }

  @Override
  public @Nullable Entity get(Key key) {
    return session().get(checked(key));
  }

  @Override
  public List<@Nullable Entity> get(List<Key> keys) {
    keys.forEach(this::checked);
    return session().get(keys);
  }

  @Override
  public QueryResults query(Query query) {
    return store.queries().run(placed(query), session());
  }

  @Override
  public long count(Query query) {
    return store.queries().count(placed(query), session());
  }

  @Override
  public QueryPlan explain(Query query) {
    return store.queries().explain(placed(query));
  }

  @Override
  public QueryResults query(Gql gql) {
    return query(read(gql, QueryEngine.Form.QUERY));
  }

  @Override
  public Map<String, @Nullable Object> aggregate(Gql gql) {
    return store.queries().aggregate(gql, placed(read(gql, QueryEngine.Form.AGGREGATE)), session());
  }

  @Override
  public QueryPlan explain(Gql gql) {
    return explain(store.queries().read(gql, namespace).query());
  }

  @Override
  public long delete(Gql gql) {
    Query query = placed(read(gql, QueryEngine.Form.DELETE));
    SystemKinds.refuse(Objects.requireNonNull(query.kind()));
    AtomicLong count = new AtomicLong();
    write(
        session -> {
          // Whole entities, so that one which has changed since it matched is a conflict.
          List<Entity> doomed = store.queries().run(query, session).toList();
          doomed.forEach(session::delete);
          count.set(doomed.size());
        });
    return count.get();
  }

  private Query read(Gql gql, QueryEngine.Form form) {
    QueryEngine.Statement statement = store.queries().read(gql, namespace);
    if (statement.form() != form) {
      throw new IllegalArgumentException(
          "Run this statement with %s(gql): %s"
              .formatted(statement.form().name().toLowerCase(Locale.ROOT), gql));
    }
    return statement.query();
  }

  /** A query runs in the namespace that it names, or else in its ancestor's or this one. */
  private Query placed(Query query) {
    String implied = query.ancestor() == null ? namespace : checked(query.ancestor()).namespace();
    String named = query.namespace() == null ? implied : query.namespace();
    if (!named.equals(implied) && (query.ancestor() != null || !namespace.isEmpty())) {
      throw new IllegalArgumentException(
          "The query names the namespace \"%s\", but its ancestor or datastore is in \"%s\""
              .formatted(named, implied));
    }
    boolean ofEverything = query.kind() == null && query.ancestor() == null;
    return (ofEverything ? query.filter(SystemKinds.excluded(named)) : query).inNamespace(named);
  }

  @Override
  public void put(List<Entity> entities) {
    entities.forEach(entity -> SystemKinds.refuse(checked(entity.key()).kind()));
    write(session -> new NativeWrites(store.shared().schemas, session, seenTotals()).put(entities));
  }

  @Override
  public void delete(List<Key> keys) {
    keys.forEach(key -> SystemKinds.refuse(checked(key).kind()));
    write(session -> new NativeWrites(store.shared().schemas, session, seenTotals()).delete(keys));
  }

  @Override
  public DatastoreCounter counter(String name, int shards) {
    CounterId id = CounterId.named(namespace, Objects.requireNonNull(name, "name"));
    return new NativeCounter(this, id, CounterBuffer.checkedShards(shards), Duration.ZERO);
  }

  @Override
  public DatastoreCounter counter(Key owner, String property) {
    KindRules rules = store.shared().schemas.rules(checked(owner).kind());
    CounterId.Field id = CounterId.field(rules.identity(owner), property);
    rules.requireCounter(id);
    return new NativeCounter(this, id, 1, Duration.ZERO);
  }

  /**
   * Returns the total that each counter last showed in the transaction, or else a throwaway map.
   */
  Map<NativeCounter.Life, Long> seenTotals() {
    return new HashMap<>();
  }

  /** A key made without the namespace would be stored where this datastore's queries never look. */
  final Key checked(Key key) {
    if (!namespace.isEmpty() && !namespace.equals(key.namespace())) {
      throw new IllegalArgumentException(
          key
              + " is outside this datastore's namespace \""
              + namespace
              + "\"; use key.inNamespace(datastore.namespace())");
    }
    return key;
  }
}
