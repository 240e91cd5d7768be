package dev.kindred.enhancer;

import static dev.kindred.enhancer.Project.JDO;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SerializationTest extends ProjectFixture {
  @Test
  void keepsTheSerialVersionOfTheClassAsCompiled() throws Exception {
    project.compile(
        JDO
            + "@PersistenceCapable public class Note implements java.io.Serializable { @Persistent final Date made = new Date(); Note(int x) {} }");
    long compiled = ObjectStreamClass.lookup(project.load("Note")).getSerialVersionUID();
    project.enhance();

    assertThat(ObjectStreamClass.lookup(project.load("Note")).getSerialVersionUID())
        .isEqualTo(compiled);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ static void writeObject(int overload) { if (overload > 0) { overload--; } } }",
        "{ private void writeObject(java.io.ObjectOutputStream out) throws java.io.IOException { out.defaultWriteObject(); } }"
      })
  void loadsFieldsBeforeWriting(String body) throws Exception {
    String serializable = " implements java.io.Serializable " + body;
    project
        .compile(
            JDO + "@PersistenceCapable public class Root" + serializable,
            JDO + "@PersistenceCapable public class Base {}",
            JDO + "@PersistenceCapable public class Derived extends Base" + serializable)
        .enhance();

    for (String name : List.of("Root", "Derived")) {
      Instance instance = project.create(name).hollow();
      new ObjectOutputStream(OutputStream.nullOutputStream()).writeObject(instance.object);
      assertThat(instance.events).as(name).containsExactly("preSerialize");
    }
  }
}
