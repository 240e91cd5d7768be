<configuration>
  <!-- Keeps warnings for the tests that read them, and off the console. -->
  <appender name="nowhere" class="ch.qos.logback.core.helpers.NOPAppender"/>
  <root level="WARN">
    <appender-ref ref="nowhere"/>
  </root>
</configuration>
