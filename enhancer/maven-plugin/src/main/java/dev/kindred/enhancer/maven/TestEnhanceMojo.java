package dev.kindred.enhancer.maven;

import java.io.File;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Enhances the JPA and JDO classes among the module's test classes. */
@Mojo(
    name = "test-enhance",
    defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven injects the parameters.
public final class TestEnhanceMojo extends EnhancementMojo {
  @Parameter(defaultValue = "${project.build.testOutputDirectory}", readonly = true)
  private File classes;

  @Parameter(defaultValue = "${project.testClasspathElements}", readonly = true)
  private List<String> classPath;

  @Override
  public void execute() throws MojoFailureException {
    enhance(classes, classPath);
  }
}
