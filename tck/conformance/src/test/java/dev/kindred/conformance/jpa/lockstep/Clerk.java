package dev.kindred.conformance.jpa.lockstep;

import dev.kindred.conformance.jpa.lockstep.Office.Address;
import dev.kindred.conformance.jpa.lockstep.Office.Asset;
import dev.kindred.conformance.jpa.lockstep.Office.Client;
import dev.kindred.conformance.jpa.lockstep.Office.Contract;
import dev.kindred.conformance.jpa.lockstep.Office.Item;
import dev.kindred.conformance.jpa.lockstep.Office.Label;
import dev.kindred.conformance.jpa.lockstep.Office.Profile;
import dev.kindred.conformance.jpa.lockstep.Office.Step;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Uses one provider as an application would. Two clerks do the same when their steps have the same
 * seeds.
 */
final class Clerk {
  private static final int CLIENTS = 4;
  private static final int LABELS = 4;

  /** The ids of removed clients, whose versions start again if they come back. */
  final Set<Long> removed = new HashSet<>();

  private final Map<Long, Client> detached = new HashMap<>();

  /** The clients with unflushed changes, on which JPA does not define every operation. */
  private final Set<Long> unflushed = new HashSet<>();

  private EntityManager manager;
  private Random random;
  private long firstId;

  void open(EntityManagerFactory factory) {
    if (manager != null && manager.isOpen()) {
      manager.close();
    }
    manager = factory.createEntityManager();
  }

  void begin() {
    manager.getTransaction().begin();
  }

  void commit() {
    unflushed.clear();
    manager.getTransaction().commit();
  }

  /** JPA leaves open what state the objects of a transaction have after its rollback. */
  void rollback() {
    if (manager.getTransaction().isActive()) {
      manager.getTransaction().rollback();
    }
    manager.clear();
    unflushed.clear();
    detached.clear();
  }

  /** Takes one step, and returns what it did and saw. */
  String step(long seed, int number) {
    random = new Random(seed);
    firstId = 10L * number;
    long id = 1 + random.nextInt(CLIENTS);
    int choice = random.nextInt(25);
    if (choice < 2) {
      return label();
    } else if (choice < 4) {
      return flush();
    } else if (choice < 7) {
      return merge(id);
    } else if (choice < 9) {
      return detached.containsKey(id) ? "detached " + change(detached.get(id)) : "-";
    }
    Client client = manager.find(Client.class, id);
    if (client == null) {
      return create(id);
    } else if (choice < 19) {
      unflushed.add(id);
      return change(client);
    }
    return switch (choice) {
      case 19 -> remove(client);
      case 20 -> refresh(client);
      case 21 -> move(client, manager.find(Client.class, 1L + random.nextInt(CLIENTS)));
      case 22 -> linkOneSide(client);
      default -> detach(client);
    };
  }

  private String flush() {
    manager.flush();
    unflushed.clear();
    return "flush";
  }

  private void flushIfChanged(long id) {
    if (unflushed.contains(id)) {
      flush();
    }
  }

  private String label() {
    long id = 1 + random.nextInt(LABELS);
    Label label = manager.find(Label.class, id);
    if (label == null) {
      label = new Label();
      label.id = id;
      manager.persist(label);
    } else if (random.nextInt(4) == 0) {
      flush();
      manager.remove(label);
      return "remove label " + id + " " + flush();
    }
    label.amount++;
    return "label " + label;
  }

  private String create(long id) {
    flushIfChanged(id);
    Client client = new Client();
    client.id = id;
    String changes = change(client) + ", " + change(client);
    boolean merging = random.nextBoolean();
    if (merging) {
      manager.merge(client);
    } else {
      manager.persist(client);
    }
    unflushed.add(id);
    detached.remove(id);
    return (merging ? "merge new " : "persist ") + changes;
  }

  private String remove(Client client) {
    flushIfChanged(client.id);
    manager.remove(client);
    removed.add(client.id);
    unflushed.add(client.id);
    boolean undone = random.nextInt(3) == 0;
    if (undone) {
      manager.persist(client);
      // Hibernate goes on treating references to the object as dangling, until it is cleared.
      flush();
      manager.clear();
    }
    return "remove " + client.id + (undone ? " and persist" : "");
  }

  private String refresh(Client client) {
    flushIfChanged(client.id);
    client.amount = -1;
    client.tags.add("unsaved");
    manager.refresh(client);
    return "refresh " + client;
  }

  private String detach(Client client) {
    flushIfChanged(client.id);
    client.amount += random.nextInt(2);
    String seen = client.toString();
    manager.detach(client);
    detached.put(client.id, client);
    return "detach " + seen;
  }

  private String merge(long id) {
    Client client = detached.remove(id);
    if (client == null) {
      return "-";
    }
    flushIfChanged(id);
    unflushed.add(id);
    Set<Long> known =
        client.contracts.stream().map(contract -> contract.id).collect(Collectors.toSet());
    Client stored = manager.find(Client.class, id);
    boolean outdated =
        stored != null
            && !stored.contracts.stream().allMatch(contract -> known.contains(contract.id));
    Client merged = manager.merge(client);
    if (outdated) {
      // Both keep a contract that the copy never knew, but Hibernate hides it until it is read
      // again.
      flush();
      manager.clear();
      merged = manager.find(Client.class, id);
    }
    return "merge " + merged;
  }

  /**
   * Sets only the side that counts, and starts afresh once that is stored, since the other side is
   * then wrong.
   */
  private String linkOneSide(Client client) {
    Contract contract = identified(new Contract());
    Asset unlinked = identified(new Asset());
    contract.client = client;
    manager.persist(contract);
    client.assets.add(unlinked);
    flush();
    flush();
    manager.clear();
    return "link " + contract;
  }

  private String move(Client from, Client to) {
    Asset asset = pick(from.assets);
    if (asset != null && from != to) {
      // A detached copy that still held the asset would take it back without its present owner
      // knowing.
      detached
          .values()
          .removeIf(client -> client.assets.stream().anyMatch(held -> held.id == asset.id));
      from.assets.remove(asset);
      asset.client = to;
      if (to != null) {
        to.assets.add(asset);
        unflushed.add(to.id);
      }
      unflushed.add(from.id);
    }
    return "move " + asset;
  }

  private String change(Client client) {
    int choice = random.nextInt(15);
    String word = "w" + random.nextInt(3);
    switch (choice) {
      case 0 -> client.amount++;
      case 1 ->
          client.address =
              random.nextInt(3) == 0 ? null : new Address(word, random.nextBoolean() ? null : 1);
      case 2 -> toggle(client.tags, word);
      case 3 -> client.scores.merge(word, 1, (old, one) -> old > 1 ? null : old + one);
      case 4 -> client.profile = random.nextInt(3) == 0 ? null : identified(new Profile());
      case 5 -> {
        Label label = anyLabel();
        if (label != null && !client.labels.removeIf(held -> held.id == label.id)) {
          client.labels.add(label);
        }
      }
      case 6, 7 -> {
        Contract contract = identified(new Contract());
        contract.client = client;
        contract.label = anyLabel();
        client.contracts.add(contract);
      }
      case 8 -> client.contracts.remove(pick(client.contracts));
      case 9 -> {
        Asset asset = identified(new Asset());
        asset.client = client;
        client.assets.add(asset);
      }
      case 10 -> client.steps.add(identified(new Step()));
      case 11 -> client.steps.add(0, identified(new Step()));
      case 12 -> client.steps.remove(pick(client.steps));
      case 13 -> {
        List<Step> shuffled = new ArrayList<>(client.steps);
        Collections.shuffle(shuffled, random);
        // Hibernate raises the version even if every member is set to itself.
        if (!shuffled.equals(new ArrayList<>(client.steps))) {
          Collections.copy(client.steps, shuffled);
        }
      }
      default ->
          Stream.of(pick(client.contracts), pick(client.assets), pick(client.steps), client.profile)
              .filter(Objects::nonNull)
              .forEach(item -> item.amount++);
    }
    return "change " + choice + " of " + client.id;
  }

  private Label anyLabel() {
    return manager.find(Label.class, 1L + random.nextInt(LABELS));
  }

  private static void toggle(Set<String> words, String word) {
    if (!words.add(word)) {
      words.remove(word);
    }
  }

  private <T extends Item> T identified(T item) {
    item.id = firstId++;
    return item;
  }

  private <T extends Item> T pick(Collection<T> items) {
    return items.isEmpty() ? null : Office.sorted(items).get(random.nextInt(items.size()));
  }
}
