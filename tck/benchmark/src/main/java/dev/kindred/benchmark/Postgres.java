package dev.kindred.benchmark;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A private PostgreSQL server on loopback, which syncs its commits. PostgreSQL refuses to run as
 * root, so root runs it as the account {@code postgres}.
 */
final class Postgres implements AutoCloseable {
  private static final String ACCOUNT = "postgres";
  private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));
  private static final String SETTINGS =
      """
      listen_addresses = '127.0.0.1'
      port = %d
      unix_socket_directories = ''
      shared_buffers = 512MB
      work_mem = 64MB
      wal_level = minimal
      max_wal_senders = 0
      max_wal_size = 4GB
      checkpoint_timeout = 30min
      random_page_cost = 1.1
      jit = off
      """;

  private final Path directory;
  private final String password = UUID.randomUUID().toString();
  private final int port = freePort();
  private final Thread stopAtExit = new Thread(this::stop);

  /** Creates a cluster in an empty directory, and starts its server. */
  Postgres(Path directory) throws IOException {
    this.directory = directory;
    Files.writeString(directory.resolve("password"), password);
    if (IS_ROOT) {
      Files.setOwner(
          directory,
          directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(ACCOUNT));
    }
    run(
        "initdb",
        "--username=benchmark",
        "--pwfile=password",
        "--auth=scram-sha-256",
        "--locale=C",
        "--encoding=UTF8",
        "--no-sync");
    Files.writeString(
        directory.resolve("cluster/postgresql.conf"),
        SETTINGS.formatted(port),
        StandardOpenOption.APPEND);
    run("pg_ctl", "start", "--wait", "--log=server.log");
    Runtime.getRuntime().addShutdownHook(stopAtExit);
  }

  static boolean isInstalled() {
    List<String> path = List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator));
    return Stream.of("initdb", "pg_ctl")
        .allMatch(tool -> path.stream().anyMatch(bin -> Files.isExecutable(Path.of(bin, tool))));
  }

  String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=benchmark&password=" + password;
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(stopAtExit);
    stop();
  }

  private void stop() {
    run("pg_ctl", "stop", "--wait", "--mode=immediate");
  }

  private void run(String... tool) {
    List<String> command =
        new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", ACCOUNT, "--") : List.of());
    command.addAll(List.of(tool));
    command.add("--pgdata=cluster");
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .start();
      List<String> output = process.inputReader().lines().toList();
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed:\n" + String.join("\n", output));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
