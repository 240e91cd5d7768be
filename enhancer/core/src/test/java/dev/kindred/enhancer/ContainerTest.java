package dev.kindred.enhancer;

import static dev.kindred.enhancer.Project.JPA;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.jpa.KindredPersistenceProvider;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.spi.ClassTransformer;
import jakarta.persistence.spi.PersistenceUnitInfo;
import jakarta.persistence.spi.TransformerException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class ContainerTest extends ProjectFixture {
  @Test
  void aContainerEnhancesItsUnitAsItLoads() throws Exception {
    project.compile(
        JPA + "@MappedSuperclass public class Named { public String name; }",
        JPA + "@Entity public class Pet extends Named { @Id long id = 1; }",
        """
        public class Story implements java.util.function.Function<jakarta.persistence.EntityManagerFactory, String> {
          public String apply(jakarta.persistence.EntityManagerFactory factory) {
            Pet pet = new Pet();
            pet.name = "Leo";
            factory.runInTransaction(manager -> manager.persist(pet));
            return factory.callInTransaction(manager -> manager.getReference(Pet.class, 1L).name);
          }
        }
        """);
    Container container = new Container(project.classes);
    Logger log = Logger.getLogger(ContainerTransformer.class.getName());
    List<String> logged = new ArrayList<>();
    log.setFilter(entry -> !logged.add(entry.getMessage()));

    try (EntityManagerFactory factory = container.start()) {
      Object story = container.loadClass("app.Story").getConstructor().newInstance();
      assertThat(story.getClass().getMethod("apply", Object.class).invoke(story, factory))
          .isEqualTo("Leo");
    } finally {
      log.setFilter(null);
    }
    assertThat(logged)
        .containsExactlyInAnyOrder(
            "Kindred enhanced app.Pet", "Kindred enhanced app.Named", "Kindred enhanced app.Story");
  }

  @Test
  void aUnitThatTheBuildEnhancedGetsNoTransformer() throws Exception {
    project.compile(PET).enhance();
    Container container = new Container(project.classes);
    container.start().close();

    assertThat(container.transformers).isEmpty();
  }

  private static final class Container extends URLClassLoader {
    final List<ClassTransformer> transformers = new ArrayList<>();

    Container(Path classes) throws IOException {
      super(new URL[] {classes.toUri().toURL()}, ContainerTest.class.getClassLoader());
    }

    EntityManagerFactory start() {
      InvocationHandler unit =
          (proxy, method, arguments) ->
              switch (method.getName()) {
                case "getPersistenceUnitName" -> "clinic";
                case "getClassLoader" -> this;
                case "getManagedClassNames" -> List.of("app.Pet");
                case "getMappingFileNames", "getJarFileUrls" -> List.of();
                case "excludeUnlistedClasses" -> true;
                case "getProperties" -> new Properties();
                case "addTransformer" -> transformers.add((ClassTransformer) arguments[0]);
                default -> null;
              };
      return new KindredPersistenceProvider()
          .createContainerEntityManagerFactory(
              (PersistenceUnitInfo)
                  Proxy.newProxyInstance(this, new Class<?>[] {PersistenceUnitInfo.class}, unit),
              Map.of(PersistenceConfiguration.JDBC_URL, "kindred:mem:container"));
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try (InputStream in = getResourceAsStream(ClassPath.resourceOf(name))) {
        if (in == null) {
          throw new ClassNotFoundException(name);
        }
        byte[] bytes = in.readAllBytes();
        for (ClassTransformer transformer : transformers) {
          bytes =
              requireNonNullElse(
                  transformer.transform(this, name.replace('.', '/'), null, null, bytes), bytes);
        }
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException | TransformerException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
