package dev.kindred.benchmark.driver;

/** What is on the benchmark's class path. A provider's persistence unit bears its name. */
public enum Software {
  KINDRED(
      "kindred-|datanucleus-|javax\\.|rocksdbjni|protobuf-|caffeine|error_prone|glassfish-corba"),
  HIBERNATE(
      "hibernate-|byte-buddy|jboss-logging|jaxb-|txw2|istack-|angus-|jakarta\\.(xml|activation|inject|transaction)"),
  ECLIPSELINK("eclipselink|asm-|jaxb-|jakarta\\.(xml|activation)"),
  H2("h2-"),
  HSQLDB("hsqldb-"),
  POSTGRESQL("postgresql-|checker-qual"),
  /** What no contender needs in order to start. */
  TOOLS("spring-|micrometer-|commons-logging|slf4j-|jakarta\\.annotation|picocli");

  private final String jarPrefixes;

  Software(String jarPrefixes) {
    this.jarPrefixes = jarPrefixes;
  }

  /** Tells whether a jar is part of it, or one of its dependencies. */
  public boolean brings(String jarName) {
    return jarName.matches("(" + jarPrefixes + ").*");
  }
}
