package dev.kindred.conformance.oracle;

import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OrderColumn;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A model with nulls, inheritance, collections and every type of relation. */
public final class Company {
  static final List<Class<?>> CLASSES =
      List.of(
          Team.class,
          Person.class,
          Engineer.class,
          Manager.class,
          Director.class,
          Project.class,
          Task.class,
          Skill.class,
          Badge.class,
          Desk.class);

  private Company() {}

  public enum Grade {
    LOW,
    MIDDLE,
    HIGH
  }

  @Embeddable
  public static class Address {
    String city;
    Integer zip;

    @Override
    public String toString() {
      return city + "/" + zip;
    }
  }

  @Embeddable
  public static class Phone {
    String label;
    Integer digits;

    @Override
    public String toString() {
      return label + ":" + digits;
    }
  }

  @Entity(name = "Team")
  public static class Team {
    @Id long id;
    String name;
    BigDecimal budget;
    LocalDate founded;

    @OneToMany(mappedBy = "team")
    List<Person> members = new ArrayList<>();

    @OneToMany(mappedBy = "team", cascade = CascadeType.ALL)
    List<Project> projects = new ArrayList<>();
  }

  @Entity(name = "Person")
  @Inheritance(strategy = InheritanceType.SINGLE_TABLE)
  public static class Person {
    @Id long id;
    String name;
    Integer age;
    Double rating;
    Boolean active;
    Grade grade;
    LocalDate born;
    @Embedded Address address;
    @ElementCollection Set<String> tags = new HashSet<>();
    @ElementCollection Map<String, Integer> scores = new HashMap<>();
    @ElementCollection @OrderColumn List<Phone> phones = new ArrayList<>();

    @ManyToOne(fetch = FetchType.LAZY)
    Team team;

    @ManyToOne(fetch = FetchType.LAZY)
    Person boss;

    @OneToOne(fetch = FetchType.LAZY, cascade = CascadeType.ALL)
    Badge badge;

    @OneToOne(mappedBy = "person")
    Desk desk;

    @ManyToMany Set<Skill> skills = new HashSet<>();
  }

  @Entity(name = "Engineer")
  public static class Engineer extends Person {
    String language;
  }

  @Entity(name = "Manager")
  public static class Manager extends Person {
    Integer bonus;
  }

  @Entity(name = "Director")
  public static class Director extends Manager {}

  @Entity(name = "Project")
  public static class Project {
    @Id long id;
    String title;
    BigDecimal cost;

    @ManyToOne(fetch = FetchType.LAZY)
    Team team;

    @OneToMany(cascade = CascadeType.ALL, orphanRemoval = true)
    @OrderColumn
    List<Task> tasks = new ArrayList<>();
  }

  @Entity(name = "Task")
  public static class Task {
    @Id long id;
    String note;
    int hours;

    @ManyToOne(fetch = FetchType.LAZY)
    Person assignee;
  }

  @Entity(name = "Skill")
  public static class Skill {
    @Id long id;
    String name;
    Integer weight;

    @ManyToMany(mappedBy = "skills")
    Set<Person> people = new HashSet<>();
  }

  @Entity(name = "Badge")
  public static class Badge {
    @Id long id;
    String colour;
  }

  @Entity(name = "Desk")
  public static class Desk {
    @Id long id;
    Integer storey;

    @OneToOne(fetch = FetchType.LAZY)
    Person person;
  }
}
