package dev.kindred.enhancer.maven;

import dev.kindred.enhancer.EnhancementException;
import dev.kindred.enhancer.EnhancementReport;
import dev.kindred.enhancer.Enhancer;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** What the goals share: they differ only in their directory and class path. */
@SuppressWarnings("NullAway.Init") // Maven injects the parameters.
abstract class EnhancementMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project.build.directory}/kindred-enhancer", readonly = true)
  private File workDirectory;

  final void enhance(File classes, List<String> classPath) throws MojoFailureException {
    try {
      EnhancementReport report =
          Enhancer.enhance(
              classes.toPath(),
              classPath.stream().map(Path::of).toList(),
              workDirectory.toPath().resolve(classes.getName()));
      getLog().info(report.summary());
      report.enhanced().forEach(name -> getLog().debug("Enhanced " + name));
    } catch (EnhancementException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }
}
