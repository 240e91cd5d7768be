package dev.kindred.spring.seed;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.query.Query;
import dev.kindred.jpa.KindredEntityManagerFactory;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityTransaction;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;

/** Loads seed files into a factory's store. */
public final class Seed {
  private static final Log LOG = LogFactory.getLog(Seed.class);

  private final KindredEntityManagerFactory factory;
  private final ResourcePatternResolver resources;

  /** Makes the loader of a factory. */
  public Seed(KindredEntityManagerFactory factory, ResourcePatternResolver resources) {
    this.factory = factory;
    this.resources = resources;
  }

  /**
   * Loads the files in one transaction, except those with a class that has stored objects.
   *
   * @param locations Spring resource patterns, which may start with {@code optional:}
   * @throws SeedException if a file is missing or wrong
   */
  public void load(List<String> locations) {
    List<SeedFile> files = locations.stream().flatMap(this::find).map(SeedFile::new).toList();
    if (files.isEmpty()) {
      return;
    } else if (factory.shared().mappings().all().isEmpty()) {
      // A test may start a part of the application that has nothing to do with data.
      LOG.warn("Skipped the seed files " + files + ", since no entity class was found");
      return;
    }
    // One transaction for all: after a failure, the first files must not make the rest look done.
    try (EntityManager manager = factory.createImportingManager()) {
      EntityTransaction transaction = manager.getTransaction();
      transaction.begin();
      try {
        files.forEach(file -> load(file, manager));
        transaction.commit();
      } finally {
        if (transaction.isActive()) {
          transaction.rollback();
        }
      }
    }
  }

  private void load(SeedFile file, EntityManager manager) {
    SeedObjects objects = new SeedObjects(file, factory.shared().mappings(), manager);
    Map<Key, SeedObjects.Entry> entries = objects.byReference();
    Optional<String> occupied =
        entries.keySet().stream().map(Key::kind).distinct().filter(this::hasObjects).findFirst();
    if (occupied.isPresent()) {
      LOG.info(
          "Skipped the seed file " + file + ", since the store has " + occupied.get() + " objects");
      return;
    }
    objects.fill();
    try {
      entries.values().forEach(entry -> manager.persist(entry.instance()));
      manager.flush();
    } catch (RuntimeException e) {
      throw blame(file, entries, e);
    }
    LOG.info("Read " + entries.size() + " objects from the seed file " + file);
  }

  /** Goes by what is committed, so that several files may share a class. */
  private boolean hasObjects(String kind) {
    return Kindred.datastore(factory).count(Query.kind(kind).limit(1)) > 0;
  }

  private static SeedException blame(
      SeedFile file, Map<Key, SeedObjects.Entry> entries, RuntimeException failure) {
    Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
    Key key = cause instanceof DatastoreException refusal ? refusal.key() : null;
    SeedObjects.Entry entry =
        key == null ? null : entries.getOrDefault(key, entries.get(key.flat()));
    String message = String.valueOf(failure.getMessage());
    return entry == null
        ? new SeedException(file + ": " + message, failure)
        : file.error(entry.node().getStartMark(), message, failure);
  }

  private Stream<Resource> find(String location) {
    String pattern = location.strip().replaceFirst("^optional:", "");
    List<Resource> found;
    try {
      // A web application would look for a plain path among its pages.
      found =
          Stream.of(
                  resources.getResources(pattern.contains(":") ? pattern : "classpath:" + pattern))
              .filter(Resource::exists)
              .sorted(Comparator.comparing(Resource::getDescription))
              .toList();
    } catch (IOException e) {
      throw new SeedException("The seed files at " + pattern + " cannot be listed.", e);
    }
    if (found.isEmpty() && pattern.equals(location.strip())) {
      throw new SeedException(
          "There is no seed file at "
              + pattern
              + ". Start a path outside the class path with file:.",
          null);
    } else if (pattern.toLowerCase(Locale.ROOT).endsWith(".sql")) {
      throw new SeedException(
          "Kindred runs no SQL. Write " + pattern + " as a YAML seed file.", null);
    }
    return found.stream();
  }
}
