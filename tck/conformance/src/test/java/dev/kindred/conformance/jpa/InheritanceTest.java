package dev.kindred.conformance.jpa;

import static jakarta.persistence.CascadeType.ALL;
import static jakarta.persistence.FetchType.LAZY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import jakarta.persistence.Column;
import jakarta.persistence.DiscriminatorColumn;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InheritanceTest {
  static class Untracked {
    String scratch;
  }

  @MappedSuperclass
  abstract static class Identified<I> extends Untracked {
    @Id I id;
    @Version int version;
  }

  @Entity
  @Inheritance(strategy = InheritanceType.JOINED)
  @DiscriminatorColumn(name = "sort")
  abstract static class Animal extends Identified<Long> {
    @ManyToOne Zoo zoo;

    @ManyToOne(fetch = LAZY)
    Animal friend;

    @Column(name = "sort", insertable = false, updatable = false)
    String sort;

    @ShardedCounter long visits;
  }

  @Entity
  @DiscriminatorValue("C")
  static class Cat extends Animal {
    @Column(unique = true)
    String chip;

    int lives;
  }

  @Entity(name = "Hound")
  static class Dog extends Animal {
    String chip;
  }

  @Entity
  static class Puppy extends Dog {
    @ElementCollection List<String> toys = new ArrayList<>();
  }

  @Entity
  static class Zoo extends Identified<String> {
    @OneToMany(mappedBy = "zoo", cascade = ALL)
    List<Animal> animals = new ArrayList<>();

    @OneToMany(mappedBy = "zoo")
    List<Dog> dogs;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Zoo.class, Cat.class, Puppy.class);

  private static <A extends Animal> A add(Zoo zoo, A animal, long id) {
    animal.id = id;
    animal.zoo = zoo;
    zoo.animals.add(animal);
    return animal;
  }

  @BeforeEach
  void storeAZoo() {
    Zoo zoo = new Zoo();
    zoo.id = "z";
    zoo.scratch = "not stored";
    Cat cat = add(zoo, new Cat(), 1);
    cat.chip = "x";
    cat.lives = 9;
    add(zoo, new Dog(), 2).chip = "x";
    Puppy puppy = add(zoo, new Puppy(), 3);
    puppy.toys.add("ball");
    cat.friend = puppy;
    factory.runInTransaction(em -> em.persist(zoo));
  }

  @Test
  void aHierarchyIsOneKindAndLoadsAsItsClasses() {
    factory.runInTransaction(
        em -> {
          Zoo zoo = em.find(Zoo.class, "z");
          assertThat(zoo.scratch).isNull();
          assertThat(zoo.animals).hasExactlyElementsOfTypes(Cat.class, Dog.class, Puppy.class);
          assertThat(zoo.animals)
              .extracting(animal -> animal.sort)
              .containsExactly("C", "Hound", "Puppy");
          assertThat(zoo.dogs).extracting(dog -> dog.id).containsExactly(2L, 3L);
          Key key = Kindred.keyOf(em, zoo.dogs.get(0));
          assertThat(key).hasToString("/Zoo:\"z\"/Animal:2");
          assertThat(Kindred.datastore(factory).get(key).get("__class__")).isEqualTo("Hound");
        });
  }

  @Test
  void findGivesNothingForAnotherClass() {
    factory.runInTransaction(
        em -> {
          assertThat(em.find(Cat.class, 2L)).isNull();
          assertThat(em.find(Puppy.class, 2L)).isNull();
          assertThat(em.find(Dog.class, 3L)).isSameAs(em.find(Animal.class, 3L));
        });
  }

  @Test
  void aLazyReferenceHasTheRightClassAndStaysUnloaded() {
    factory.runInTransaction(
        em -> {
          Animal friend = em.find(Cat.class, 1L).friend;
          assertThat(friend).isInstanceOf(Puppy.class);
          assertThat(factory.getPersistenceUnitUtil().isLoaded(friend)).isFalse();
          assertThat(((Puppy) friend).toys).containsExactly("ball");
          assertThat(em.getReference(Animal.class, 2L)).isExactlyInstanceOf(Dog.class);
        });
  }

  @Test
  void aReferenceOfTheWrongClassHidesNoObject() {
    try (EntityManager em = factory.createEntityManager()) {
      Cat wrong = em.getReference(Cat.class, 2L);
      assertThat(em.find(Animal.class, 2L)).isInstanceOf(Dog.class);
      assertThatThrownBy(() -> Integer.toString(wrong.lives))
          .isInstanceOf(EntityNotFoundException.class);
    }
  }

  @Test
  void subclassesShareIdsVersionsAndCounters() {
    Cat detached = factory.callInTransaction(em -> em.find(Cat.class, 1L));
    detached.lives--;
    detached.visits += 2;
    factory.runInTransaction(em -> em.merge(detached));
    Cat found = factory.callInTransaction(em -> em.find(Cat.class, 1L));
    assertThat(List.of(found.lives, found.version, found.visits)).isEqualTo(List.of(8, 1, 2L));
    assertThatThrownBy(
            () -> factory.runInTransaction(em -> em.persist(add(new Zoo(), new Dog(), 1))))
        .isInstanceOf(RuntimeException.class);
  }

  @Test
  void aUniqueFieldOfASubclassBindsThatClass() {
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> add(em.find(Zoo.class, "z"), new Cat(), 4).chip = "x"))
        .hasMessageContaining("chip");
  }

  @Test
  void aStoredClassThatTheUnitLacksIsNamed() {
    assertThatThrownBy(() -> units.jpa(Cat.class).runInTransaction(em -> em.find(Animal.class, 3L)))
        .hasMessageContainingAll("Animal:3", "Puppy");
  }

  @Test
  void aJdoFactoryReadsTheSameClasses() {
    Units.run(
        units.jdo(),
        pm -> {
          Animal animal = pm.getObjectById(Animal.class, 1L);
          assertThat(animal.friend).isInstanceOf(Puppy.class);
          assertThat(pm.getObjectById(pm.getObjectId(animal))).isSameAs(animal);
          ((Cat) animal).lives = 1;
        });
    factory.runInTransaction(em -> assertThat(em.find(Cat.class, 1L).lives).isOne());
  }
}
