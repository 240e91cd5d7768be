<?xml version="1.0" encoding="UTF-8"?>
<plugin id="dev.kindred.provider" name="Kindred" provider-name="Kindred">
  <extension point="org.datanucleus.store_manager">
    <store-manager key="kindred" url-key="kindred"
                   class-name="dev.kindred.plugin.nucleus.KindredStoreManager"/>
  </extension>

  <extension point="org.datanucleus.java_type">
    <java-type name="dev.kindred.Key" dfg="true" embedded="true"/>
    <java-type name="dev.kindred.Counter" dfg="true" embedded="true"/>
  </extension>
</plugin>
