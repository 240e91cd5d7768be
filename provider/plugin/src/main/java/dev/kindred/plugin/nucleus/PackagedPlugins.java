package dev.kindred.plugin.nucleus;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Manifest;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.PropertyNames;
import org.datanucleus.plugin.NonManagedPluginRegistry;

/**
 * Finds DataNucleus's plugins however the application is packaged. The stock registry cannot open
 * nested jars, and a shaded jar keeps only one {@code plugin.xml} and no bundle manifest, so the
 * build puts a spare copy of each descriptor that Kindred needs beside this class.
 */
public final class PackagedPlugins extends NonManagedPluginRegistry {
  private static final String DESCRIPTOR = "plugin.xml";
  private static final List<String> SPARE_COPIES = List.of("core", "jdo", "kindred");

  /** The core declares the extension points, and later plugins override earlier ones. */
  private static final Comparator<String> NUCLEUS_FIRST =
      Comparator.comparing((String name) -> !name.startsWith("org.datanucleus"))
          .thenComparing(Comparator.naturalOrder());

  private record Plugin(URL descriptor, Manifest manifest) {}

  private final ClassLoaderResolver classes;

  /** Called by DataNucleus. */
  public PackagedPlugins(ClassLoaderResolver classes) {
    super(classes, null, true);
    this.classes = classes;
  }

  /** Returns some start-up properties, with this registry unless they name another. */
  public static Map<Object, Object> addedTo(Map<?, ?> properties) {
    Map<Object, Object> all = new HashMap<>(properties);
    all.putIfAbsent(
        PropertyNames.PROPERTY_PLUGIN_REGISTRY_CLASSNAME, PackagedPlugins.class.getName());
    return all;
  }

  @Override
  public void registerExtensions() {
    if (getExtensionPoints().length > 0) {
      return;
    }
    try {
      for (Plugin plugin : find()) {
        registerExtensionsForPlugin(
            plugin.descriptor, registerBundle(plugin.manifest, plugin.descriptor));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Collection<Plugin> find() throws IOException {
    List<URL> descriptors =
        Collections.list(classes.getResources(DESCRIPTOR, PackagedPlugins.class.getClassLoader()));
    for (String copy : SPARE_COPIES) {
      descriptors.add(requireNonNull(PackagedPlugins.class.getResource(copy + "/" + DESCRIPTOR)));
    }
    Map<String, Plugin> byName = new TreeMap<>(NUCLEUS_FIRST);
    for (URL descriptor : descriptors) {
      Manifest manifest = manifestBeside(descriptor);
      String name = manifest.getMainAttributes().getValue("Bundle-SymbolicName");
      if (name != null && mentionsNucleus(descriptor)) {
        byName.putIfAbsent(name.split(";")[0].strip(), new Plugin(descriptor, manifest));
      }
    }
    return byName.values();
  }

  /** Eclipse's jars have files of the same name. */
  private static boolean mentionsNucleus(URL descriptor) throws IOException {
    try (InputStream in = open(descriptor)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).contains("org.datanucleus");
    }
  }

  private static Manifest manifestBeside(URL descriptor) throws IOException {
    try (InputStream in = open(new URL(descriptor, "META-INF/MANIFEST.MF"))) {
      return new Manifest(in);
    } catch (FileNotFoundException | NoSuchFileException e) {
      return new Manifest();
    }
  }

  private static InputStream open(URL file) throws IOException {
    URLConnection connection = file.openConnection();
    // The JVM would otherwise keep the jar open for good.
    connection.setUseCaches(false);
    return connection.getInputStream();
  }
}
