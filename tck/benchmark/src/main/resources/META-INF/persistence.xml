<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.2"
             xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
             xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_2.xsd">
  <persistence-unit name="KINDRED">
    <provider>dev.kindred.jpa.KindredPersistenceProvider</provider>
    <class>dev.kindred.benchmark.model.Basket</class>
    <class>dev.kindred.benchmark.model.Customer</class>
    <class>dev.kindred.benchmark.model.Item</class>
    <class>dev.kindred.benchmark.model.Line</class>
    <class>dev.kindred.benchmark.model.Product</class>
    <class>dev.kindred.benchmark.model.Purchase</class>
    <class>dev.kindred.benchmark.model.Tally</class>
    <class>dev.kindred.benchmark.model.PlainTally</class>
    <exclude-unlisted-classes/>
    <shared-cache-mode>NONE</shared-cache-mode>
  </persistence-unit>
  <persistence-unit name="COUNTERS">
    <provider>dev.kindred.jpa.KindredPersistenceProvider</provider>
    <class>dev.kindred.benchmark.model.Tally</class>
    <class>dev.kindred.benchmark.model.PlainTally</class>
    <class>dev.kindred.benchmark.model.CachedTally</class>
    <class>dev.kindred.benchmark.model.CounterTally</class>
    <exclude-unlisted-classes/>
    <shared-cache-mode>NONE</shared-cache-mode>
  </persistence-unit>
  <persistence-unit name="HIBERNATE">
    <provider>org.hibernate.jpa.HibernatePersistenceProvider</provider>
    <class>dev.kindred.benchmark.model.Basket</class>
    <class>dev.kindred.benchmark.model.Customer</class>
    <class>dev.kindred.benchmark.model.Item</class>
    <class>dev.kindred.benchmark.model.Line</class>
    <class>dev.kindred.benchmark.model.Product</class>
    <class>dev.kindred.benchmark.model.Purchase</class>
    <class>dev.kindred.benchmark.model.Tally</class>
    <class>dev.kindred.benchmark.model.PlainTally</class>
    <exclude-unlisted-classes/>
    <shared-cache-mode>NONE</shared-cache-mode>
    <properties>
      <property name="hibernate.connection.pool_size" value="64"/>
      <!-- Otherwise each read outside a transaction is followed by a commit. -->
      <property name="hibernate.connection.autocommit" value="true"/>
      <property name="hibernate.jdbc.batch_size" value="100"/>
      <property name="hibernate.order_inserts" value="true"/>
      <property name="hibernate.criteria.copy_tree" value="false"/>
    </properties>
  </persistence-unit>
  <persistence-unit name="ECLIPSELINK">
    <provider>org.eclipse.persistence.jpa.PersistenceProvider</provider>
    <class>dev.kindred.benchmark.model.Basket</class>
    <class>dev.kindred.benchmark.model.Customer</class>
    <class>dev.kindred.benchmark.model.Item</class>
    <class>dev.kindred.benchmark.model.Line</class>
    <class>dev.kindred.benchmark.model.Product</class>
    <class>dev.kindred.benchmark.model.Purchase</class>
    <class>dev.kindred.benchmark.model.Tally</class>
    <exclude-unlisted-classes/>
    <shared-cache-mode>NONE</shared-cache-mode>
    <properties>
      <property name="eclipselink.connection-pool.default.initial" value="16"/>
      <property name="eclipselink.jdbc.batch-writing" value="JDBC"/>
      <property name="eclipselink.jdbc.cache-statements" value="true"/>
      <property name="eclipselink.logging.level" value="OFF"/>
    </properties>
  </persistence-unit>
</persistence>
