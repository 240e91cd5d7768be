package dev.kindred.spring.seed;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.datastore.store.Spelling;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A seed file as a tree of texts. YAML's own types are not used: the field decides what a text
 * means, so the country NO and the postcode 01234 stay as they are written.
 */
record SeedFile(Resource resource) {
  private static final int MAX_CHARACTERS = 16 << 20;

  /** Returns the file's documents. */
  List<Node> read() {
    LoaderOptions limits = new LoaderOptions();
    limits.setCodePointLimit(MAX_CHARACTERS);
    List<Node> documents = new ArrayList<>();
    try (Reader text = new UnicodeReader(resource.getInputStream())) {
      new Yaml(limits).composeAll(text).forEach(documents::add);
    } catch (MarkedYAMLException e) {
      throw error(e.getProblemMark(), "This is not YAML: " + e.getProblem() + hint(e) + ".", e);
    } catch (YAMLException | IOException e) {
      String reason =
          e.getCause() instanceof CharacterCodingException
              ? "Save it as UTF-8."
              : String.valueOf(e.getMessage());
      throw new SeedException("The seed file " + this + " cannot be read. " + reason, e);
    }
    if (documents.stream().allMatch(SeedFile::isNull)) {
      throw new SeedException(
          "The seed file " + this + " is empty. Fill it, or take it out of kindred.seed.", null);
    }
    return documents;
  }

  static boolean isNull(Node node) {
    return node instanceof ScalarNode && node.getTag().equals(Tag.NULL);
  }

  String text(Node node, Object subject) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw error(node, subject + " needs a single value. Put text with [, { or : in quotes.");
  }

  List<Node> items(Node node, Object subject) {
    if (node instanceof SequenceNode list) {
      return list.getValue();
    } else if (isNull(node)) {
      return List.of();
    }
    throw error(node, subject + " needs a list, such as [1, 2] or lines that start with a dash.");
  }

  /** Returns the pairs of a mapping, of which none may repeat a name. */
  List<NodeTuple> pairs(Node node, Object subject) {
    if (isNull(node)) {
      return List.of();
    } else if (!(node instanceof MappingNode)) {
      throw error(node, subject + " needs names with values, such as {id: 1, name: Leo}.");
    }
    List<NodeTuple> pairs = ((MappingNode) node).getValue();
    Set<Object> names = new HashSet<>();
    for (NodeTuple pair : pairs) {
      if (pair.getKeyNode() instanceof ScalarNode name && !names.add(name.getValue())) {
        throw error(name, name.getValue() + " is given twice.");
      }
    }
    return pairs;
  }

  /** Returns what a name stands for among some choices. */
  <T> T choice(Node node, Map<String, T> choices, String description) {
    String name = text(node, "A name");
    T choice = choices.get(name);
    if (choice == null) {
      throw error(
          node,
          "\"%s\" is not %s. Did you mean %s? The choices are %s."
              .formatted(
                  name,
                  description,
                  Spelling.nearest(name, choices.keySet()),
                  String.join(", ", choices.keySet())));
    }
    return choice;
  }

  SeedException error(Node place, String message) {
    return error(place.getStartMark(), message, null);
  }

  SeedException error(Mark place, String message, @Nullable Throwable cause) {
    return new SeedException(this + ", line " + (place.getLine() + 1) + ": " + message, cause);
  }

  /** An unclosed quote or bracket shows only further down. */
  private static String hint(MarkedYAMLException failure) {
    Mark start = failure.getContextMark();
    return start == null
        ? ""
        : " (" + failure.getContext() + " from line " + (start.getLine() + 1) + ")";
  }

  @Override
  public String toString() {
    return requireNonNullElse(resource.getFilename(), resource.getDescription());
  }
}
