<?xml version="1.0" encoding="UTF-8"?>
<plugin id="dev.kindred.provider" name="Kindred" provider-name="Kindred">
  <extension point="org.datanucleus.store_manager">
    <store-manager key="kindred" url-key="kindred"
                   class-name="dev.kindred.plugin.nucleus.KindredStoreManager"/>
  </extension>

  <!-- DataNucleus logs each property that no plugin declares as ignored. -->
  <extension point="org.datanucleus.persistence_properties">
    <persistence-property name="kindred.durability"/>
    <persistence-property name="kindred.indexes"/>
    <persistence-property name="kindred.isolation"/>
    <persistence-property name="kindred.namespace"/>
    <persistence-property name="kindred.cacheSize"/>
    <persistence-property name="kindred.queryMemory"/>
    <persistence-property name="jakarta.persistence.jdbc.url"
                          internal-name="datanucleus.ConnectionURL"/>
    <persistence-property name="jakarta.persistence.transactionType"
                          internal-name="datanucleus.transaction.type"/>
    <persistence-property name="jakarta.persistence.validation.mode"
                          internal-name="datanucleus.validation.mode"/>
    <persistence-property name="jakarta.persistence.validation.factory"
                          internal-name="datanucleus.validation.factory"/>
    <persistence-property name="jakarta.persistence.validation.group.pre-persist"
                          internal-name="datanucleus.validation.group.pre-persist"/>
    <persistence-property name="jakarta.persistence.validation.group.pre-update"
                          internal-name="datanucleus.validation.group.pre-update"/>
    <persistence-property name="jakarta.persistence.validation.group.pre-remove"
                          internal-name="datanucleus.validation.group.pre-remove"/>
  </extension>

  <extension point="org.datanucleus.annotations">
    <annotations annotation-class="jakarta.persistence.Entity"
                 reader="dev.kindred.plugin.description.jpa.JpaAnnotationReader"/>
    <annotations annotation-class="jakarta.persistence.MappedSuperclass"
                 reader="dev.kindred.plugin.description.jpa.JpaAnnotationReader"/>
  </extension>

  <!-- DataNucleus would otherwise download these schemas. -->
  <extension point="org.datanucleus.metadata_entityresolver">
    <entityresolver type="SYSTEM" url="/jakarta/persistence/persistence_3_0.xsd"
                    identity="https://jakarta.ee/xml/ns/persistence/persistence_3_0.xsd"/>
    <entityresolver type="SYSTEM" url="/jakarta/persistence/persistence_3_2.xsd"
                    identity="https://jakarta.ee/xml/ns/persistence/persistence_3_2.xsd"/>
  </extension>

  <extension point="org.datanucleus.java_type">
    <java-type name="dev.kindred.Key" dfg="true" embedded="true"/>
    <java-type name="dev.kindred.Counter" dfg="true" embedded="true"/>
    <!-- Otherwise DataNucleus would silently leave such fields out. -->
    <java-type name="java.lang.Record" dfg="true" embedded="true"/>
  </extension>
</plugin>
