package dev.kindred.conformance.jdo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QuietStartTest {
  @PersistenceCapable
  static class Animal {
    @PrimaryKey long id;
  }

  @PersistenceCapable
  static class Cat extends Animal {}

  @RegisterExtension final Units units = new Units();

  @Test
  void aHierarchyThatWasLoadedBeforeTheFactoryCausesNoWarning() {
    Cat cat = new Cat();
    List<String> messages = new ArrayList<>();
    Logger log = Logger.getLogger("DataNucleus.MetaData");
    log.setFilter(entry -> messages.add(entry.getMessage()));
    try {
      Units.run(units.jdo(), manager -> manager.makePersistent(cat));
    } finally {
      log.setFilter(null);
    }
    assertThat(messages).noneMatch(message -> message.contains("discriminator"));
  }
}
