package dev.kindred.conformance.jpa.lockstep;

import static jakarta.persistence.CascadeType.ALL;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKeyColumn;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Classes with each common kind of relation. Hibernate's proxies need methods, so lazy relations
 * are only collections.
 */
final class Office {
  static final List<Class<?>> CLASSES =
      List.of(Client.class, Contract.class, Asset.class, Step.class, Profile.class, Label.class);

  private Office() {}

  @MappedSuperclass
  abstract static class Item {
    @Id long id;
    int amount;

    @Override
    public String toString() {
      return id + "=" + amount;
    }
  }

  @Embeddable
  record Address(String city, Integer floor) {}

  @Entity(name = "Client")
  static class Client extends Item {
    @Version Integer version;
    @Embedded Address address;
    @ElementCollection Set<String> tags = new HashSet<>();

    @ElementCollection
    @MapKeyColumn(name = "topic")
    Map<String, Integer> scores = new HashMap<>();

    @OneToOne(cascade = ALL, orphanRemoval = true)
    Profile profile;

    @ManyToMany Set<Label> labels = new HashSet<>();

    @OneToMany(mappedBy = "client", cascade = ALL, orphanRemoval = true)
    List<Contract> contracts = new ArrayList<>();

    @OneToMany(mappedBy = "client", cascade = ALL)
    Set<Asset> assets = new HashSet<>();

    @OneToMany(cascade = ALL, orphanRemoval = true)
    @JoinColumn(name = "client")
    @OrderColumn(name = "place")
    List<Step> steps = new ArrayList<>();

    /** Describes the state that the version covers. */
    String versioned() {
      return List.of(
              super.toString(),
              String.valueOf(address),
              new TreeSet<>(tags),
              new TreeMap<>(scores),
              profile == null ? 0 : profile.id,
              ids(sorted(labels)),
              ids(steps))
          .toString();
    }

    @Override
    public String toString() {
      return versioned() + profile + sorted(contracts) + sorted(assets) + steps;
    }
  }

  @Entity(name = "Contract")
  static class Contract extends Item {
    @ManyToOne(optional = false)
    Client client;

    @ManyToOne Label label;

    @Override
    public String toString() {
      return super.toString() + " of " + client.id + " as " + label;
    }
  }

  @Entity(name = "Asset")
  static class Asset extends Item {
    @ManyToOne Client client;

    @Override
    public String toString() {
      return super.toString() + " of " + (client == null ? null : client.id);
    }
  }

  @Entity(name = "Step")
  static class Step extends Item {}

  @Entity(name = "Profile")
  static class Profile extends Item {}

  @Entity(name = "Label")
  static class Label extends Item {}

  static <T extends Item> List<T> sorted(Collection<T> items) {
    return items.stream().sorted(Comparator.comparingLong(item -> item.id)).toList();
  }

  private static List<Long> ids(List<? extends Item> items) {
    return items.stream().map(item -> item.id).toList();
  }
}
