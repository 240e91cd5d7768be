package dev.kindred.conformance.oracle;

import dev.kindred.conformance.oracle.Company.Desk;
import dev.kindred.conformance.oracle.Company.Person;
import dev.kindred.conformance.oracle.Company.Project;
import dev.kindred.conformance.oracle.Company.Skill;
import dev.kindred.conformance.oracle.Company.Task;
import dev.kindred.conformance.oracle.Company.Team;
import jakarta.persistence.EntityManager;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.hibernate.Hibernate;

/** Makes the same objects and the same changes, from a seed, through any provider. */
final class CompanyData {
  static final Map<String, Integer> SIZES =
      Map.of(
          "Team", 5, "Person", 24, "Project", 10, "Task", 20, "Skill", 5, "Desk", 12, "Badge", 24);

  private final Dice dice;
  private final EntityManager manager;

  CompanyData(long seed, EntityManager manager) {
    this.dice = new Dice(seed);
    this.manager = manager;
  }

  void fill() {
    for (long id = 1; id <= SIZES.get("Team"); id++) {
      Team team = new Team();
      team.id = id;
      team.name = dice.valueOrNull(String.class);
      team.budget = dice.valueOrNull(BigDecimal.class);
      team.founded = dice.valueOrNull(LocalDate.class);
      manager.persist(team);
    }
    for (long id = 1; id <= SIZES.get("Skill"); id++) {
      Skill skill = new Skill();
      skill.id = id;
      skill.name = dice.valueOrNull(String.class);
      skill.weight = dice.valueOrNull(Integer.class);
      manager.persist(skill);
    }
    LongStream.rangeClosed(1, SIZES.get("Person")).forEach(this::addPerson);
    for (long id = 1; id <= SIZES.get("Desk"); id++) {
      Desk desk = new Desk();
      desk.id = id;
      desk.storey = dice.valueOrNull(Integer.class);
      desk.person = dice.orNull(manager.find(Person.class, 2 * id));
      manager.persist(desk);
    }
    for (long id = 1; id <= SIZES.get("Project"); id++) {
      Project project = new Project();
      project.id = id;
      project.title = dice.valueOrNull(String.class);
      project.cost = dice.valueOrNull(BigDecimal.class);
      project.team = dice.orNull(any(Team.class));
      manager.persist(project);
    }
    LongStream.rangeClosed(1, SIZES.get("Task")).forEach(this::addTask);
  }

  /** Inserts, updates, moves and removes objects, and leaves the flushing to the queries. */
  void change() {
    for (int i = 1; i <= 4; i++) {
      addPerson(100 + i);
      addTask(100 + i);
      describe(any(Person.class));
      any(Team.class).name = dice.valueOrNull(String.class);
      any(Project.class).team = dice.orNull(any(Team.class));
    }
    List<Task> tasks = any(Project.class).tasks;
    if (!tasks.isEmpty()) {
      tasks.remove(tasks.size() - 1);
    }
    Desk desk = any(Desk.class);
    if (desk.person != null) {
      ((Person) Hibernate.unproxy(desk.person)).desk = null;
    }
    manager.remove(desk);
    manager.flush();
    manager.clear();
    any(Skill.class).weight = dice.value(Integer.class);
  }

  /** Hibernate may have handed out a proxy, whose fields are not those of the object. */
  private <T> T any(Class<T> type) {
    return type.cast(
        Hibernate.unproxy(manager.find(type, 1L + dice.below(SIZES.get(type.getSimpleName())))));
  }

  private void addPerson(long id) {
    Person person =
        dice.either(
            Person::new, Company.Engineer::new, Company.Manager::new, Company.Director::new);
    person.id = id;
    if (person instanceof Company.Engineer engineer) {
      engineer.language = dice.valueOrNull(String.class);
    } else if (person instanceof Company.Manager boss) {
      boss.bonus = dice.valueOrNull(Integer.class);
    }
    if (!dice.oneIn(3)) {
      person.badge = new Company.Badge();
      person.badge.id = id;
      person.badge.colour = dice.valueOrNull(String.class);
    }
    describe(person);
    manager.persist(person);
  }

  private void describe(Person person) {
    person.name = dice.valueOrNull(String.class);
    person.age = dice.valueOrNull(Integer.class);
    person.rating = dice.valueOrNull(Double.class);
    person.active = dice.valueOrNull(Boolean.class);
    person.grade = dice.valueOrNull(Company.Grade.class);
    person.born = dice.valueOrNull(LocalDate.class);
    person.address = dice.orNull(new Company.Address());
    if (person.address != null) {
      // Hibernate cannot tell an embedded object of nulls from none.
      person.address.city = dice.value(String.class);
      person.address.zip = dice.valueOrNull(Integer.class);
    }
    person.team = dice.orNull(any(Team.class));
    person.boss = dice.orNull(any(Person.class));
    person.tags.clear();
    for (int i = dice.below(4); i > 0; i--) {
      person.tags.add(dice.value(String.class));
    }
    for (int i = dice.below(3); i > 0; i--) {
      person.scores.put(dice.value(String.class), dice.value(Integer.class));
      person.skills.add(any(Skill.class));
    }
    for (int i = dice.below(3); i > 0; i--) {
      Company.Phone phone = new Company.Phone();
      phone.label = dice.value(String.class);
      phone.digits = dice.valueOrNull(Integer.class);
      person.phones.add(phone);
    }
  }

  private void addTask(long id) {
    Task task = new Task();
    task.id = id;
    task.note = dice.valueOrNull(String.class);
    task.hours = dice.value(Integer.class);
    task.assignee = dice.orNull(any(Person.class));
    manager.persist(task);
    if (!dice.oneIn(6)) {
      any(Project.class).tasks.add(task);
    }
  }
}
