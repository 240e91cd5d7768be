package dev.kindred.enhancer;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty module. */
abstract class ProjectFixture {
  static final String PET = Project.JPA + "@Entity public class Pet { @Id long id; String name; }";

  @TempDir Path directory;
  Project project;

  @BeforeEach
  void createProject() throws IOException {
    project = new Project(directory.resolve("app"));
  }
}
