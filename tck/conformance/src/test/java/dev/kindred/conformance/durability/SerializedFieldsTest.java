package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Stores;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.jdo.JDOException;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.Persistent;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Stored bytes become objects only in a field of a serializable type, and only of its classes. */
class SerializedFieldsTest {
  private static final Key KEY = Key.of("Parcel", 1);
  private static final AtomicInteger STRANGERS_READ = new AtomicInteger();

  /** No field declares this class. */
  static class Stranger implements Serializable, InvocationHandler {
    private static final long serialVersionUID = 1L;

    private void readObject(ObjectInputStream in) {
      STRANGERS_READ.incrementAndGet();
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return null;
    }
  }

  interface Marking extends Serializable {}

  record Stamp(LocalDate day) implements Marking {}

  @SuppressWarnings("serial") // What the loose fields hold is up to each test.
  static class Label implements Serializable {
    private static final long serialVersionUID = 1L;

    List<Marking> markings = new ArrayList<>();
    Object anything;
  }

  @jakarta.persistence.Entity(name = "Parcel")
  static class Parcel {
    @Id long id = 1;
    Label label;
    Serializable loose;
    byte[] bytes;
    String text;
  }

  @PersistenceCapable
  static class Crate {
    @PrimaryKey long id = 1;

    @Persistent(serialized = "true", defaultFetchGroup = "true")
    Label label;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Parcel.class);
  private final Datastore datastore = Kindred.datastore(factory);

  @AfterEach
  void noStrangerWasRead() {
    assertThat(STRANGERS_READ.getAndSet(0)).isZero();
  }

  private static byte[] serialize(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  private static Label holding(Object anything) {
    Label label = new Label();
    label.anything = anything;
    return label;
  }

  private Parcel find() {
    return factory.callInTransaction(manager -> manager.find(Parcel.class, 1L));
  }

  private void assertUnreadable(String field, byte[] stored, String reason) {
    datastore.put(Entity.builder(KEY).set(field, stored).build());
    assertThatThrownBy(this::find)
        .isInstanceOf(PersistenceException.class)
        .hasMessageContainingAll("Parcel." + field, KEY.toString())
        .hasStackTraceContaining(reason);
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    manager ->
                        manager
                            .createQuery("select p." + field + " from Parcel p")
                            .getResultList()))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Parcel." + field)
        .hasStackTraceContaining(reason);
  }

  @Test
  void declaredClassesAndTheJdksValuesComeBack() {
    Parcel parcel = new Parcel();
    parcel.label = holding(new TreeMap<>(Map.of("a", Set.of(Duration.ZERO, Stores.MEM))));
    parcel.label.markings.add(new Stamp(LocalDate.EPOCH));
    factory.runInTransaction(manager -> manager.persist(parcel));
    assertThat(find().label).usingRecursiveComparison().isEqualTo(parcel.label);
  }

  @Test
  void anUndeclaredClassIsNotWritten() {
    Parcel parcel = new Parcel();
    parcel.label = holding(new Stranger());
    assertThatThrownBy(() -> factory.runInTransaction(manager -> manager.persist(parcel)))
        .hasStackTraceContaining("Parcel.label")
        .hasStackTraceContaining("Stranger");
    assertThat(datastore.get(KEY)).isNull();
  }

  @Test
  void anUndeclaredClassIsNotReadWhereverItHides() throws IOException {
    Stranger stranger = new Stranger();
    Object proxy =
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Marking.class}, stranger);
    for (Object value :
        List.of(
            stranger,
            List.of(stranger),
            new Serializable[] {stranger},
            Map.of(1, stranger),
            proxy)) {
      String reason = value == proxy ? "a proxy" : "declare " + Stranger.class.getName();
      assertUnreadable("label", serialize(holding(value)), reason);
      assertUnreadable("label", serialize(value), reason);
      assertUnreadable("loose", serialize(value), reason);
    }
  }

  @Test
  void aStreamCannotAskForMuchMemoryOrStack() throws IOException {
    byte[] huge = serialize(new long[0]);
    ByteBuffer.wrap(huge).putInt(huge.length - Integer.BYTES, Integer.MAX_VALUE - 8);
    assertUnreadable("loose", huge, "arrays are larger");
    Object deep = "core";
    for (int level = 0; level < 501; level++) {
      deep = new Object[] {deep};
    }
    assertUnreadable("loose", serialize(deep), "500 objects deep");
  }

  @Test
  void otherFieldsAndTheNativeApiLeaveBytesAlone() throws IOException {
    byte[] stranger = serialize(new Stranger());
    datastore.put(Entity.builder(KEY).set("bytes", stranger).set("unknown", stranger).build());
    assertThat(find().bytes).isEqualTo(stranger);
    assertThat(datastore.get(KEY).get("unknown")).isEqualTo(Blob.of(stranger));
    assertUnreadable("text", stranger, "String");
  }

  @Test
  void jdoUsesTheSameFilter() throws IOException {
    PersistenceManagerFactory jdo = units.jdo();
    Entity.Builder crate = Entity.builder(Key.of("Crate", 1));
    Supplier<Object> read =
        () -> Units.call(jdo, manager -> manager.getObjectById(Crate.class, 1L).label.anything);
    datastore.put(crate.set("label", serialize(holding("fine"))).build());
    assertThat(read.get()).isEqualTo("fine");
    datastore.put(crate.set("label", serialize(holding(new Stranger()))).build());
    assertThatThrownBy(read::get).isInstanceOf(JDOException.class).hasMessageContaining("label");
  }
}
