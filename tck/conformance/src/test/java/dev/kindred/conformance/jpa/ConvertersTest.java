package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.EnumeratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.sql.Clob;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.rowset.serial.SerialClob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConvertersTest {
  abstract static class Joined<T> implements AttributeConverter<List<T>, String> {
    abstract T parse(String text);

    @Override
    public String convertToDatabaseColumn(List<T> values) {
      return values == null
          ? null
          : values.stream().map(Object::toString).collect(Collectors.joining("+"));
    }

    @Override
    public List<T> convertToEntityAttribute(String text) {
      return text == null
          ? null
          : Stream.of(text.split("\\+")).map(this::parse).collect(Collectors.toList());
    }
  }

  @Converter(autoApply = true)
  static class Numbers extends Joined<Integer> {
    @Override
    Integer parse(String text) {
      return Integer.valueOf(text);
    }
  }

  enum Size {
    SMALL("s"),
    LARGE("l");
    @EnumeratedValue final String code;

    Size(String code) {
      this.code = code;
    }
  }

  record Page(int number) implements Serializable {}

  record Draft(List<Page> pages, Object extra) implements Serializable {}

  record Stranger() implements Serializable {
    static final AtomicInteger READ = new AtomicInteger();

    private Object readResolve() {
      READ.incrementAndGet();
      return this;
    }
  }

  @Entity
  static class Document {
    @Id long id;
    List<Integer> numbers;
    List<String> words;

    @Convert(disableConversion = true)
    List<Integer> plain;

    @Enumerated(EnumType.STRING)
    Size size;

    @Lob Clob text;
    Draft draft;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Document.class, Numbers.class);

  @Test
  void convertersEnumValuesAndLargeObjectsRoundTrip() throws SQLException {
    Document document = new Document();
    document.numbers = List.of(1, 2);
    document.plain = document.numbers;
    document.words = List.of("a");
    document.size = Size.LARGE;
    document.text = new SerialClob("long".toCharArray());
    document.draft = new Draft(new ArrayList<>(List.of(new Page(1))), LocalDate.EPOCH);
    factory.runInTransaction(em -> em.persist(document));
    assertThat(Kindred.datastore(factory).get(Key.of("Document", 0)).properties())
        .containsEntry("numbers", "1+2")
        .containsEntry("plain", List.of(1L, 2L))
        .containsEntry("words", List.of("a"))
        .containsEntry("size", "l")
        .containsEntry("text", "long");
    factory.runInTransaction(em -> em.find(Document.class, 0L).draft.pages().add(new Page(2)));
    Document found = factory.callInTransaction(em -> em.find(Document.class, 0L));
    assertThat(found.draft)
        .isEqualTo(new Draft(List.of(new Page(1), new Page(2)), LocalDate.EPOCH));
    assertThat(List.of(found.numbers, found.size, found.text.getSubString(1, 4)))
        .containsExactly(List.of(1, 2), Size.LARGE, "long");
  }

  @Test
  void aClassThatTheFieldDoesNotDeclareIsNeitherWrittenNorRead() throws IOException {
    Document document = new Document();
    document.draft = new Draft(List.of(), new Stranger());
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.persist(document)))
        .hasMessageContainingAll("Document.draft", "Stranger");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(document.draft);
    }
    Kindred.datastore(factory)
        .put(
            dev.kindred.datastore.Entity.builder(Key.of("Document", 0))
                .set("draft", bytes.toByteArray())
                .build());
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.find(Document.class, 0L)))
        .hasMessageContainingAll("Document.draft", "/Document:0");
    assertThat(Stranger.READ).hasValue(0);
  }
}
