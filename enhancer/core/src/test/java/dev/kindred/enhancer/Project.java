package dev.kindred.enhancer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** A user's module: sources in the package {@code app}, compiled, enhanced and loaded. */
final class Project {
  static final String JPA = "import jakarta.persistence.*; ";
  static final String JDO = "import javax.jdo.annotations.*; ";

  private static final Pattern TYPE_NAME = Pattern.compile("\\b(?:class|record|interface) (\\w+)");

  final Path classes;
  private final Path root;
  private final List<Path> classPath = new ArrayList<>();
  private final List<Path> dependencies;

  Project(Path root, Path... dependencies) throws IOException {
    this.root = root;
    this.dependencies = List.of(dependencies);
    classes = Files.createDirectories(root.resolve("classes"));
    classPath.add(classes);
    classPath.addAll(this.dependencies);
    Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .forEach(classPath::add);
  }

  /** Compiles without debug information, which gives the enhancer the least to go by. */
  Project compile(String... sources) throws IOException {
    return compile(List.of("-proc:none"), sources);
  }

  Project compileWithLombok(String... sources) throws IOException {
    return compile(
        List.of("-processor", "lombok.launch.AnnotationProcessorHider$AnnotationProcessor"),
        sources);
  }

  private Project compile(List<String> options, String... sources) throws IOException {
    String path =
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    List<String> arguments =
        new ArrayList<>(List.of("-g:none", "-d", classes.toString(), "-cp", path));
    arguments.addAll(options);
    for (String source : sources) {
      Matcher name = TYPE_NAME.matcher(source);
      assertThat(name.find()).isTrue();
      Path file = root.resolve(name.group(1) + ".java");
      arguments.add(
          Files.writeString(file, "package app; import java.util.*; " + source).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return this;
  }

  Project resource(String name, String text) throws IOException {
    Path file = classes.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    return this;
  }

  EnhancementReport enhance() {
    return Enhancer.enhance(classes, classPath, root.resolve("work"));
  }

  Path classFile(String simpleName) {
    return classes.resolve("app/" + simpleName + ".class");
  }

  /** Loads, verifies and initialises a class as it now is on disk. */
  Class<?> load(String simpleName) throws IOException, ClassNotFoundException {
    List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
    for (Path dependency : dependencies) {
      urls.add(dependency.toUri().toURL());
    }
    ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), getClass().getClassLoader());
    return Class.forName("app." + simpleName, true, loader);
  }

  Instance create(String simpleName) throws IOException, ReflectiveOperationException {
    return new Instance(load(simpleName));
  }
}
