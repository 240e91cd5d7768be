package dev.kindred.official.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltKitTest {
  @TempDir Path root;

  private void assertRefused(String words) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BuiltKit.in(root))
        .withMessageContaining(words);
  }

  @Test
  void whatIsMissingIsNamedUntilTheKitIsBuilt() throws IOException {
    assertRefused("does not hold the Jakarta Persistence kit");
    Path target = Files.createDirectories(root.resolve("tck/spec-tests/target"));
    assertRefused(root.resolve("tck/common/target/classes") + " is missing");
    Files.createDirectories(root.resolve("tck/common/target/classes"));
    assertRefused(target.resolve("classes") + " is missing");
    Files.createDirectories(target.resolve("classes"));
    Files.createFile(target.resolve("persistence-tck-common-3.2.1.jar"));
    assertRefused("common-*.jar is missing");
    Path harness = Files.createFile(target.resolve("common-11.jar"));

    assertThat(BuiltKit.in(root).libraries()).containsExactly(harness);
    assertThat(BuiltKit.in(root.resolve("tck"))).isEqualTo(BuiltKit.in(root));
  }
}
