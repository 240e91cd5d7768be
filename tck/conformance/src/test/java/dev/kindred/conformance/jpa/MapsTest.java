package dev.kindred.conformance.jpa;

import static jakarta.persistence.CascadeType.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EnumType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKey;
import jakarta.persistence.MapKeyColumn;
import jakarta.persistence.MapKeyEnumerated;
import jakarta.persistence.OneToMany;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MapsTest {
  enum Level {
    LOW,
    HIGH
  }

  @Embeddable
  record Slot(int day, String room) {}

  @Entity
  static class Teacher {
    @Id String name;

    Teacher() {}

    Teacher(String name) {
      this.name = name;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Teacher teacher && name.equals(teacher.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  @Entity
  static class Course {
    @Id @GeneratedValue Long id;
    String title;
    @ManyToOne School school;
  }

  @Entity
  static class Lesson {
    @Id @GeneratedValue Long id;
  }

  @Entity
  static class School {
    @Id long id;

    @ElementCollection
    @MapKeyEnumerated(EnumType.STRING)
    Map<Level, Slot> slots = new HashMap<>();

    @ElementCollection Map<Slot, String> uses = new HashMap<>();
    @ElementCollection Map<Teacher, Integer> hours = new HashMap<>();
    @ManyToMany Map<Teacher, Teacher> deputies = new LinkedHashMap<>();
    @ManyToMany @MapKey Map<String, Teacher> staff = new HashMap<>();

    @OneToMany(mappedBy = "school", cascade = CascadeType.PERSIST)
    @MapKeyColumn(name = "code")
    Map<String, Course> courses = new HashMap<>();

    @OneToMany(mappedBy = "school")
    @MapKey(name = "title")
    SortedMap<String, Course> byTitle;

    @OneToMany(cascade = ALL, orphanRemoval = true)
    Map<Slot, Lesson> lessons = new HashMap<>();
  }

  private static final Slot MONDAY = new Slot(1, "a");
  private static final Slot FRIDAY = new Slot(5, null);
  private final Teacher ann = new Teacher("Ann");
  private final Teacher bob = new Teacher("Bob");

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(School.class);

  private void change(Consumer<School> change) {
    factory.runInTransaction(em -> change.accept(em.find(School.class, 0L)));
  }

  private Map<String, Object> stored(String key) {
    return Kindred.datastore(factory).get(Key.parse(key)).properties();
  }

  @BeforeEach
  void storeASchool() {
    School school = new School();
    Course course = new Course();
    course.title = "Latin";
    course.school = school;
    school.slots.put(Level.HIGH, MONDAY);
    school.uses.put(FRIDAY, null);
    school.hours.put(ann, 20);
    school.deputies.put(ann, bob);
    school.deputies.put(bob, null);
    school.staff.put("Ann", ann);
    school.courses.put("L1", course);
    school.lessons.put(MONDAY, new Lesson());
    factory.runInTransaction(em -> List.of(ann, bob, school).forEach(em::persist));
  }

  @Test
  void everyKindOfKeyAndValueRoundTrips() {
    change(
        school -> {
          assertThat(school.slots).isEqualTo(Map.of(Level.HIGH, MONDAY));
          assertThat(school.uses).containsEntry(FRIDAY, null).hasSize(1);
          assertThat(school.hours).isEqualTo(Map.of(ann, 20));
          assertThat(school.deputies).containsEntry(ann, bob).containsEntry(bob, null).hasSize(2);
          assertThat(school.staff).isEqualTo(Map.of("Ann", ann));
          assertThat(school.courses.get("L1")).isSameAs(school.byTitle.get("Latin")).isNotNull();
          assertThat(school.lessons).containsOnlyKeys(MONDAY);
        });
  }

  @Test
  void keysLieBesideTheValuesOrOnTheMembers() {
    assertThat(stored("/School:0"))
        .containsEntry("slots.__key__", List.of("HIGH"))
        .containsEntry("slots.room", List.of("a"))
        .containsEntry("uses.__key__.day", List.of(5L))
        .containsEntry("hours.__key__", List.of(Key.of("Teacher", "Ann")))
        .doesNotContainKey("staff.__key__");
    assertThat(stored("/Course:1")).containsEntry("__key:School.courses__", "L1");
    assertThat(stored("/School:0/Lesson:1")).containsEntry("__key:School.lessons__.room", "a");
  }

  @Test
  void aMemberCanGetAnotherKey() {
    change(
        school -> {
          school.courses.put("L2", school.courses.remove("L1"));
          school.lessons.put(FRIDAY, school.lessons.remove(MONDAY));
        });
    change(
        school -> {
          assertThat(school.courses).containsOnlyKeys("L2");
          assertThat(school.lessons.get(FRIDAY).id).isOne();
        });
  }

  @Test
  void changesThroughViewsAreStored() {
    change(
        school -> {
          school.deputies.replaceAll((teacher, deputy) -> teacher);
          school.staff.keySet().clear();
          school.lessons.values().removeIf(lesson -> true);
          school.hours.merge(ann, 1, Integer::sum);
        });
    change(
        school -> {
          assertThat(school.deputies).isEqualTo(Map.of(ann, ann, bob, bob));
          assertThat(school.staff).isEmpty();
          assertThat(school.hours).containsValue(21);
        });
    factory.runInTransaction(em -> assertThat(em.find(Lesson.class, 1L)).isNull());
  }

  @Test
  void aDetachedMapMergesAndAnUnloadedOneIsLeftAlone() {
    School detached =
        factory.callInTransaction(
            em -> {
              School school = em.find(School.class, 0L);
              assertThat(school.lessons).hasSize(1);
              return school;
            });
    detached.lessons.put(FRIDAY, new Lesson());
    detached.hours.put(new Teacher("Bob"), 5);
    factory.runInTransaction(em -> em.merge(detached));
    change(
        school -> {
          assertThat(school.lessons).containsOnlyKeys(MONDAY, FRIDAY);
          assertThat(school.hours).containsEntry(bob, 5);
          assertThat(school.deputies).hasSize(2);
        });
  }

  @Test
  void aMemberThatStoresItsKeyCannotHaveTwo() {
    assertThatThrownBy(
            () -> change(school -> school.lessons.put(FRIDAY, school.lessons.get(MONDAY))))
        .hasMessageContainingAll("School.lessons", "two keys");
  }
}
