package dev.kindred.packaging;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import java.util.regex.Pattern;

/** The product's modules, from the top down. Modules share packages, so origin tells them apart. */
enum Layer {
  AGENT("enhancer/agent", "kindred-agent"),
  MAVEN_PLUGIN("enhancer/maven-plugin", "kindred-maven-plugin"),
  ENHANCER("enhancer/core", "kindred-enhancer"),
  SPRING_STARTER("provider/spring-boot-starter", "kindred-spring-boot-starter"),
  PLUGIN("provider/plugin", "kindred-provider"),
  QUERY("provider/query", "kindred-query"),
  ROCKSDB_ENGINE("provider/engine-rocksdb", "kindred-engine-rocksdb"),
  KV("provider/kv", "kindred-kv"),
  DATASTORE("provider/datastore", "kindred-datastore");

  private final Pattern origin;

  Layer(String directory, String artifact) {
    origin =
        Pattern.compile("/" + directory + "/target/classes/|/" + artifact + "-\\d[^/]*\\.jar!");
  }

  DescribedPredicate<JavaClass> classes() {
    return DescribedPredicate.describe("in the module " + this, this::holds);
  }

  boolean holds(JavaClass type) {
    return type.getBaseComponentType()
        .getSource()
        .filter(source -> origin.matcher(source.getUri().toString()).find())
        .isPresent();
  }
}
