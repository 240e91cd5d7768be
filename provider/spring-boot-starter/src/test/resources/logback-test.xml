<configuration>
  <!-- Keeps the log for tests that read it, and off the console. -->
  <root level="WARN"/>
</configuration>
