package dev.kindred.benchmark.driver;

/** The interface that the operations go through. All but the plain one stand on JPA. */
public enum Front {
  PLAIN(""),
  CRITERIA(", through Criteria"),
  SPRING_DATA(", through Spring Data");

  private final String suffix;

  Front(String suffix) {
    this.suffix = suffix;
  }

  /** Returns what it adds to the title of a table. */
  public String suffix() {
    return suffix;
  }

  /** Returns a driver that shares the plain one's factory, and is closed with it. */
  public Driver over(Driver plain, Contender contender) {
    return switch (this) {
      case PLAIN -> plain;
      case CRITERIA -> new CriteriaDriver(((JpaDriver) plain).factory());
      case SPRING_DATA -> new SpringDataDriver(((JpaDriver) plain).factory(), contender);
    };
  }
}
