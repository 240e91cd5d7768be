package dev.kindred.official.jdo;

import dev.kindred.official.Kit;
import dev.kindred.official.Outcome;
import dev.kindred.official.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs each of the kit's configurations under both identity types. */
public final class JdoKit implements Kit {
  /** Makes the adapter. */
  public JdoKit() {}

  @Override
  public List<Outcome> run(Run run) throws IOException {
    KitFiles files = KitFiles.in(run.kit());
    List<Configuration> configurations = new ArrayList<>();
    for (Identity identity : Identity.values()) {
      Path classes = run.output().resolve(identity.word);
      List<Configuration> wanted =
          files.configurations().stream()
              .map(name -> new Configuration(run, files, identity, classes, name))
              .filter(Configuration::isWanted)
              .toList();
      if (!wanted.isEmpty()) {
        wanted.forEach(Configuration::prepareStore);
        files.enhanceInto(classes, identity);
        configurations.addAll(wanted);
      }
    }
    try {
      return configurations.parallelStream().flatMap(each -> each.run().stream()).toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Only whole classes are chosen. */
  @Override
  public String selectorOf(String test) {
    return test.replaceFirst("#.*", "");
  }
}
