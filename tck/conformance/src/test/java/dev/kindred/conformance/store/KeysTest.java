package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
  private final Key contract = Key.of("Client", "Bob").child("Contract", 1);

  @Test
  void printsItsPath() {
    assertThat(contract).hasToString("/Client:\"Bob\"/Contract:1");
    assertThat(Key.of("a b", "x\"/\n").inNamespace("t"))
        .hasToString("\"t\"/\"a b\":\"x\\\"/\\u000a\"");
  }

  @Test
  void knowsItsAncestors() {
    Key alice = Key.of("Client", "Alice");
    assertThat(contract.startsWith(contract.root())).isTrue();
    assertThat(contract.startsWith(alice)).isFalse();
    assertThat(contract.root().startsWith(contract)).isFalse();
    assertThat(contract.flat()).isEqualTo(Key.of("Contract", 1));
    assertThat(contract.child("Item", 2).rebase(contract.root(), alice))
        .hasToString("/Client:\"Alice\"/Contract:1/Item:2");
  }

  @Test
  void sortsBeforeItsDescendantsAndThoseBeforeItsSiblings() {
    assertThat(
            Stream.of("/A:-1", "/A:1", "/A:1/Z:9", "/A:2", "/A:\"\"", "/AB:0", "\"n\"/A:0")
                .map(Key::parse)
                .toList())
        .isSorted();
  }

  @Test
  void survivesSerialization() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(contract.inNamespace("t"));
    }
    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(contract.inNamespace("t"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "A:1",
        "/A",
        "/:1",
        "/A:b",
        "/A:\"x",
        "/A:1/",
        "/A:99999999999999999999",
        "/A:\"\\u12\""
      })
  void refusesBadText(String text) {
    assertThatThrownBy(() -> Key.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("position");
  }

  @Test
  void refusesAnEndlessPath() {
    assertThat(Key.parse("/A:1".repeat(100)).depth()).isEqualTo(100);
    assertThatThrownBy(() -> Key.parse("/A:1".repeat(100_000)))
        .hasMessageContaining("more than 100");
  }
}
