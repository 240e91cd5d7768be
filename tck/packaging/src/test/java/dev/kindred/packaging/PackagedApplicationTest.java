package dev.kindred.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.agent.Launcher;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

/** Builds one small JPA and JDO application in each way, and runs it in a JVM of its own. */
@Tag("jars")
class PackagedApplicationTest {
  private static final Map<String, String> FILES =
      Map.of(
          "app/Pet.java",
          "package app; import jakarta.persistence.*; @Entity class Pet { @Id long id = 1; String name; }",
          "app/Note.java",
          "package app; class Note { String text; }",
          "app/package.jdo",
          "<jdo><package name='app'><class name='Note'/></package></jdo>",
          "app/Main.java",
          """
          package app;
          public class Main {
            public static void main(String[] arguments) {
              Pet pet = new Pet();
              pet.name = "Leo";
              try (var jpa = new jakarta.persistence.PersistenceConfiguration("app").managedClass(Pet.class)
                  .property("jakarta.persistence.jdbc.url", "kindred:mem:jpa").createEntityManagerFactory()) {
                jpa.runInTransaction(manager -> manager.persist(pet));
                jpa.runInTransaction(manager -> System.out.println(manager.getReference(Pet.class, 1L).name));
              }
              Note note = new Note();
              note.text = "purrs";
              var jdo = javax.jdo.JDOHelper.getPersistenceManagerFactory(
                  java.util.Map.of("javax.jdo.option.ConnectionURL", "kindred:mem:jdo"));
              jdo.getPersistenceManager().makePersistent(note);
              System.out.println(jdo.getPersistenceManager().newQuery(Note.class).executeUnique().text);
              jdo.close();
            }
          }
          """);

  private record Run(int status, List<String> lines) {}

  @TempDir Path directory;
  private Path classes;
  private String agent;
  private String libraries;

  @BeforeEach
  void compile() throws Exception {
    agent =
        Path.of(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    libraries = Files.readString(Path.of("target/application-class-path"));
    classes = directory.resolve("classes");
    Files.createDirectories(classes.resolve("app"));
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", libraries));
    for (String name : FILES.keySet()) {
      Path file = Files.writeString(classes.resolve(name), FILES.get(name));
      if (name.endsWith(".java")) {
        arguments.add(file.toString());
      }
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
  }

  @Test
  void theCommandEnhancesAndAShadedJarRuns() throws Exception {
    assertThat(java("-jar", agent, "classes", "work", libraries))
        .isEqualTo(new Run(0, List.of("Enhanced 3 classes (Main, Note, Pet)")));

    assertThat(java("-jar", jar(libraryFiles()).toString()))
        .isEqualTo(new Run(0, List.of("Leo", "purrs")));
  }

  @Test
  void theCommandExplainsItself() throws Exception {
    Run run = java("-jar", agent, "absent", "work");

    assertThat(run.status).isEqualTo(2);
    assertThat(String.join("\n", run.lines)).contains("absent is not a directory", "Usage:");
  }

  @Test
  void theAgentEnhancesABootJar() throws Exception {
    Path jar = jar(List.of());
    Repackager boot = new Repackager(jar.toFile());
    boot.repackage(
        callback -> {
          for (File library : libraryFiles()) {
            callback.library(new Library(library, LibraryScope.RUNTIME));
          }
        });

    assertThat(java("-javaagent:" + agent, "-jar", jar.toString()))
        .isEqualTo(
            new Run(
                0,
                List.of(
                    "Kindred enhanced app.Main",
                    "Kindred enhanced app.Pet",
                    "Leo",
                    "Kindred enhanced app.Note",
                    "purrs")));
  }

  @Test
  void theAgentEnhancesChosenPackagesOfAClassPath() throws Exception {
    String path = classes + File.pathSeparator + libraries;

    assertThat(java("-javaagent:" + agent + "=app,quiet", "-cp", path, "app.Main"))
        .isEqualTo(new Run(0, List.of("Leo", "purrs")));
    assertThat(java("-javaagent:" + agent + "=other", "-cp", path, "app.Main").lines)
        .anyMatch(line -> line.contains("app.Pet is not enhanced"));
  }

  private List<File> libraryFiles() {
    return Stream.of(libraries.split(File.pathSeparator)).map(File::new).toList();
  }

  /** As the shade plugin does by default, this keeps the first of the files that share a name. */
  private Path jar(List<File> merged) throws IOException {
    Path jar = directory.resolve("app.jar");
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", "app.Main");
    Set<String> names = new HashSet<>(Set.of(JarFile.MANIFEST_NAME));
    try (JarOutputStream out =
            new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)), manifest);
        Stream<Path> files = Files.list(classes.resolve("app"))) {
      out.setLevel(0);
      for (Path file : files.toList()) {
        out.putNextEntry(new ZipEntry("app/" + file.getFileName()));
        Files.copy(file, out);
      }
      for (File library : merged) {
        try (JarFile in = new JarFile(library)) {
          for (JarEntry entry : in.stream().filter(each -> names.add(each.getName())).toList()) {
            out.putNextEntry(new ZipEntry(entry.getName()));
            in.getInputStream(entry).transferTo(out);
          }
        }
      }
    }
    return jar;
  }

  private Run java(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    List<String> lines = process.inputReader().lines().toList();
    return new Run(process.waitFor(), lines);
  }
}
