package dev.kindred.plugin.mapping;

/** A class cannot be stored as it is mapped, or a stored entity does not fit its class. */
public final class MappingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Reports a problem of a class or field, which the message names first. */
  public MappingException(String subject, String problem, String remedy) {
    super(subject + " " + problem + ". " + remedy + ".");
  }

  /** Reports a problem that has a cause. */
  public MappingException(String subject, String problem, String remedy, Throwable cause) {
    super(subject + " " + problem + ". " + remedy + ".", cause);
  }

  /** Reports a class that the enhancer has not processed, with the lines that fix the build. */
  public static MappingException notEnhanced(Class<?> type) {
    String version = MappingException.class.getPackage().getImplementationVersion();
    return new MappingException(
        type.getName(),
        "is not enhanced",
        """
        Add these lines under <build><plugins> in pom.xml:

          <plugin>
            <groupId>dev.kindred</groupId>
            <artifactId>kindred-maven-plugin</artifactId>
            <version>%s</version>
            <executions>
              <execution>
                <goals>
                  <goal>enhance</goal>
                </goals>
              </execution>
            </executions>
          </plugin>

        Then build with Maven, at least to the phase process-classes. For a class under \
        src/test, add the goal test-enhance. Without Maven, start the JVM with \
        -javaagent:kindred-agent.jar"""
            .formatted(version == null ? "KINDRED_VERSION" : version));
  }
}
