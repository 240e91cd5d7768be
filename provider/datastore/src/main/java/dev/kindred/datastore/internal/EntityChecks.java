package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Verification.Problem;
import dev.kindred.datastore.Verification.Type;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.CounterOwner;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks stored entities against the rules that commits keep, on any engine. */
final class EntityChecks {
  private final Schemas schemas;
  private final Lookups lookups;
  private final Consumer<Problem> problems;

  /**
   * The declared claims, by the kind of their rows. Other such rows are left over from an
   * interrupted change of a schema, and are removed before they could count.
   */
  private final Map<String, KindClaim> claims = new HashMap<>();

  private record KindClaim(String kind, Claim claim) {}

  EntityChecks(Schemas schemas, Lookups lookups, Consumer<Problem> problems) {
    this.schemas = schemas;
    this.lookups = lookups;
    this.problems = problems;
    for (String kind : schemas.declaredKinds()) {
      for (Claim claim : schemas.rules(kind).claims) {
        claims.put(claim.rowKind(), new KindClaim(kind, claim));
      }
    }
  }

  void check(Key key) {
    lookups.get(
        key,
        entity -> {
          if (entity != null) {
            try {
              check(entity);
            } catch (IllegalArgumentException | ConstraintViolationException e) {
              report(Type.UNREADABLE, key, "it cannot have been stored so: " + e.getMessage());
            }
          }
        });
  }

  private void check(Entity entity) {
    Key key = entity.key();
    if (!SystemKinds.includes(key.kind())) {
      KindRules rules = schemas.rules(key.kind());
      checkId(key);
      checkOwner(key, rules);
      rules.claims.forEach(claim -> checkClaimed(entity, claim));
      rules.references.forEach(property -> checkReferences(entity, property));
    } else if (key.kind().equals(SystemKinds.COUNTER)) {
      checkCounter(entity);
    } else if (key.kind().equals(SystemKinds.COUNTER_SHARD)) {
      checkShard(entity);
    } else {
      KindClaim declared = claims.get(key.kind());
      if (declared != null) {
        checkHeld(entity, declared);
      }
    }
  }

  private void checkId(Key key) {
    if (!key.hasName() && key.id() > 0) {
      lookups.get(
          IdAllocator.sequenceKey(key.kind()),
          sequence -> {
            if (key.id() > IdAllocator.reservedBy(sequence)) {
              report(Type.UNRESERVED_ID, key, "its id is above those that its kind has reserved");
            }
          });
    }
  }

  private void checkOwner(Key key, KindRules rules) {
    Key parent = key.parent();
    if (parent != null && rules.ownerKinds.contains(parent.kind())) {
      lookups.get(
          parent,
          owner -> {
            if (owner == null) {
              report(Type.STRANDED_CHILD, key, "its owner does not exist");
            }
          });
    }
  }

  private void checkClaimed(Entity entity, Claim claim) {
    Key key = entity.key();
    for (Key rowKey : claim.rowsOf(entity)) {
      lookups.get(
          rowKey,
          row -> {
            if (row == null) {
              report(typeOf(claim), key, "its row " + rowKey + " is missing");
            } else if (!key.equals(holderIn(row))) {
              report(typeOf(claim), key, "its row " + rowKey + " leads to " + holderIn(row));
            }
          });
    }
    if (claim instanceof Locators && key.parent() != null) {
      lookups.get(
          key.flat(),
          root -> {
            if (root != null) {
              report(Type.LOCATOR, key, root.key() + " has the same id");
            }
          });
    }
  }

  private void checkHeld(Entity row, KindClaim declared) {
    Key rowKey = row.key();
    Key key = holderIn(row);
    Type type = typeOf(declared.claim);
    if (key == null || !key.kind().equals(declared.kind)) {
      report(type, rowKey, "it does not lead to an entity of kind " + declared.kind);
      return;
    }
    lookups.get(
        key,
        holder -> {
          if (holder == null) {
            report(type, key, "it does not exist, but " + rowKey + " leads to it");
          } else if (!declared.claim.rowsOf(holder).contains(rowKey)) {
            report(type, key, rowKey + " leads to it, but is not one of its rows");
          }
        });
  }

  private static Type typeOf(Claim claim) {
    return claim instanceof Locators ? Type.LOCATOR : Type.UNIQUE_VALUE;
  }

  private static @Nullable Key holderIn(Entity row) {
    return row.get(Claim.HOLDER.get(0)) instanceof Key holder ? holder : null;
  }

  private void checkReferences(Entity entity, String property) {
    Key key = entity.key();
    Object value = entity.get(property);
    if (value == null || schemas.isTrusted(key.kind(), property)) {
      return;
    }
    for (Object element : LinkPlanner.elements(value)) {
      if (element instanceof Key target) {
        ifAbsent(
            target,
            () ->
                report(
                    Type.DANGLING_REFERENCE,
                    key,
                    property + " leads to " + target + ", which does not exist"));
      } else if (element != null) {
        report(Type.DANGLING_REFERENCE, key, property + " holds something other than a key");
      }
    }
  }

  private void checkCounter(Entity header) {
    Key key = header.key();
    if (!CounterHeader.isWellFormed(header)) {
      report(Type.COUNTER, key, "it lacks a property of a header");
    } else if (CounterKeys.idOf(key) instanceof CounterId.Field field) {
      locate(
          field.owner(),
          owner -> {
            if (owner == null) {
              report(Type.COUNTER, key, "its owner " + field.owner() + " does not exist");
            } else if (CounterOwner.incarnation(owner) != CounterHeader.of(header).incarnation()) {
              report(Type.COUNTER, key, "it belongs to another incarnation of " + field.owner());
            } else if (!schemas
                .rules(owner.key().kind())
                .schema
                .counters()
                .contains(field.property())) {
              report(Type.COUNTER, key, field.property() + " is not a counter of its owner's kind");
            }
          });
    }
  }

  private void checkShard(Entity shard) {
    Key key = shard.key();
    if (!(shard.get("counter") instanceof Key headerKey
        && shard.get("value") instanceof Long
        && shard.get("writes") instanceof Long)) {
      report(Type.COUNTER, key, "it lacks a property of a shard");
      return;
    }
    lookups.get(
        headerKey,
        header -> {
          if (header == null) {
            report(Type.COUNTER, key, "its counter " + headerKey + " does not exist");
          } else if (CounterHeader.isWellFormed(header) && !isShardOf(header, key)) {
            report(Type.COUNTER, key, "it is not among the shards of " + headerKey);
          }
        });
  }

  private static boolean isShardOf(Entity header, Key shard) {
    return IntStream.range(0, CounterHeader.of(header).shards())
        .mapToObj(new CounterKeys(header.key())::shard)
        .anyMatch(shard::equals);
  }

  private void ifAbsent(Key reference, Runnable action) {
    locate(
        reference,
        entity -> {
          if (entity == null) {
            action.run();
          }
        });
  }

  /** Passes on what a reference, which is flat for a kind with locators, leads to, or null. */
  private void locate(Key reference, Consumer<@Nullable Entity> action) {
    Locators locators = schemas.rules(reference.kind()).locators;
    lookups.get(
        reference,
        entity -> {
          if (entity != null || locators == null) {
            action.accept(entity);
            return;
          }
          lookups.get(
              locators.rowKey(reference),
              locator -> {
                Key holder = locator == null ? null : holderIn(locator);
                if (holder == null) {
                  action.accept(null);
                } else {
                  lookups.get(holder, action);
                }
              });
        });
  }

  private void report(Type type, Key key, String detail) {
    problems.accept(new Problem(type, key, detail));
  }
}
