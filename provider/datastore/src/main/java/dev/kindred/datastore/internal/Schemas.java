package dev.kindred.datastore.internal;

import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.Mutation;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Relation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** The declared schemas and recorded relations, and the rules that follow from them. */
final class Schemas {
  private static final String TRUSTED = "trusted:";

  private final Engine engine;
  private final Lock excludeCommits;
  private volatile State state;

  private record State(
      long epoch,
      Map<String, KindSchema> schemas,
      Map<String, Relation> relations,
      Map<String, KindRules> resolved) {
    State(long epoch, Map<String, KindSchema> schemas, Map<String, Relation> relations) {
      this(epoch, schemas, relations, new ConcurrentHashMap<>());
    }

    KindRules resolve(KindSchema schema) {
      return new KindRules(schema, schemas.values(), relations.values());
    }
  }

  Schemas(Engine engine, Lock excludeCommits) {
    this(engine, excludeCommits, load(engine));
  }

  private Schemas(Engine engine, Lock excludeCommits, State state) {
    this.engine = engine;
    this.excludeCommits = excludeCommits;
    this.state = state;
  }

  private static State load(Engine engine) {
    try (Snapshot stored = engine.snapshot()) {
      return load(stored);
    }
  }

  private static State load(Snapshot stored) {
    Map<String, KindSchema> schemas = new HashMap<>();
    Map<String, Relation> relations = new HashMap<>();
    stored.forEachPage(
        SystemKinds.SCHEMA,
        page ->
            page.forEach(
                record -> schemas.put(record.key().name(), CatalogRecords.schema(record))));
    stored.forEachPage(
        SystemKinds.RELATION,
        page ->
            page.forEach(
                record -> relations.put(record.key().name(), CatalogRecords.relation(record))));
    return new State(0, schemas, relations);
  }

  /** Returns the schemas that an earlier state holds, for reading only. */
  Schemas asOf(Snapshot stored) {
    return new Schemas(engine, excludeCommits, load(stored));
  }

  Set<String> declaredKinds() {
    return state.schemas.keySet();
  }

  /** Tells whether a reference was declared without a check of its stored values. */
  boolean isTrusted(String kind, String property) {
    return rules(kind).schema.notes().contains(TRUSTED + property);
  }

  long epoch() {
    return state.epoch;
  }

  KindRules rules(String kind) {
    State now = state;
    KindRules rules = now.resolved.get(kind);
    if (rules == null) {
      rules = now.resolve(now.schemas.getOrDefault(kind, KindSchema.of(kind)));
      now.resolved.put(kind, rules);
    }
    return rules;
  }

  @Nullable Relation relation(String name) {
    return state.relations.get(name);
  }

  synchronized Relation record(Relation relation) {
    Relation recorded = relation(relation.name());
    if (recorded != null) {
      return recorded;
    }
    excludeCommits.lock();
    try {
      store(CatalogRecords.of(relation));
      state =
          new State(
              state.epoch + 1, state.schemas, with(state.relations, relation.name(), relation));
      return relation;
    } finally {
      excludeCommits.unlock();
    }
  }

  synchronized void declare(KindSchema declared, boolean checksReferences) {
    SystemKinds.refuse(declared.kind());
    KindRules old = rules(declared.kind());
    Set<String> notes = new HashSet<>(declared.notes());
    notes.remove(CounterConversion.UNFINISHED);
    KindSchema schema = declared.withNotes(notes);
    if (schema.equals(old.schema)) {
      return;
    }
    if (!checksReferences) {
      for (String property : state.resolve(schema).referencesNotIn(old)) {
        schema = schema.withNote(TRUSTED + property);
      }
    }
    KindRules rules = state.resolve(schema);
    for (Index index : rules.requiredIndexes()) {
      engine.indexes().add(index, true);
      engine.indexes().await(index);
    }
    engine.indexes().dropAutomatic(schema.kind(), schema.unindexed());
    excludeCommits.lock();
    try {
      Set<String> former = old.countersNotIn(rules);
      if (!former.isEmpty()) {
        install(old.schema.withNote(CounterConversion.UNFINISHED));
        new CounterConversion(engine, old).toProperties(former);
      }
      ClaimBackfill backfill = new ClaimBackfill(engine);
      try {
        for (Claim claim : rules.claimsNotIn(old)) {
          backfill.fill(schema.kind(), claim);
        }
        if (checksReferences) {
          checkStoredReferences(schema.kind(), rules.referencesNotIn(old), stateWith(schema));
        }
      } catch (DuplicateKeyException | ConstraintViolationException e) {
        rules.claimsNotIn(old).forEach(backfill::purge);
        throw e;
      }
      Set<String> unconverted =
          old.schema.notes().contains(CounterConversion.UNFINISHED)
              ? schema.counters()
              : rules.countersNotIn(old);
      install(unconverted.isEmpty() ? schema : schema.withNote(CounterConversion.UNFINISHED));
      old.claimsNotIn(rules).forEach(backfill::purge);
      if (!unconverted.isEmpty()) {
        new CounterConversion(engine, rules).toCounters(unconverted);
        install(schema);
      }
    } finally {
      excludeCommits.unlock();
    }
  }

  private State stateWith(KindSchema schema) {
    return new State(state.epoch + 1, with(state.schemas, schema.kind(), schema), state.relations);
  }

  private void install(KindSchema schema) {
    store(CatalogRecords.of(schema));
    state = stateWith(schema);
  }

  /** Throws what writing the kind's entities under a new state would, about some references. */
  private void checkStoredReferences(String kind, List<String> properties, State next) {
    if (properties.isEmpty()) {
      return;
    }
    Schemas rules = new Schemas(engine, excludeCommits, next);
    WriteBuffer noWrites = new WriteBuffer();
    try (Snapshot stored = engine.snapshot()) {
      stored.forEachPage(
          kind,
          page -> {
            CommitPlan plan = new CommitPlan();
            LinkPlanner links = new LinkPlanner(noWrites, rules, plan);
            page.forEach(entity -> links.referTo(properties, null, entity));
            links.requireTargets(new KeyReader(stored, noWrites, rules, null));
            plan.verify(engine);
          });
    } catch (ConstraintViolationException e) {
      throw new ConstraintViolationException(
          e.getMessage() + "; correct it through the native API before the reference is declared",
          e.key());
    }
  }

  private void store(Entity record) {
    if (!engine.commit(
        List.of(), List.of(new Mutation(record.key(), engine.get(record.key()), record)))) {
      throw new ConflictException(
          "The catalog record " + record.key() + " is being changed elsewhere", record.key());
    }
  }

  private static <V> Map<String, V> with(Map<String, V> map, String name, V value) {
    Map<String, V> larger = new HashMap<>(map);
    larger.put(name, value);
    return larger;
  }
}
