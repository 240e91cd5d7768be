package dev.kindred.spring;

import dev.kindred.jpa.KindredPersistenceProvider;
import jakarta.persistence.spi.PersistenceProvider;
import org.springframework.orm.jpa.vendor.AbstractJpaVendorAdapter;

/** Kindred for a {@code LocalContainerEntityManagerFactoryBean} that the application defines. */
public class KindredJpaVendorAdapter extends AbstractJpaVendorAdapter {
  private final PersistenceProvider provider = new KindredPersistenceProvider();
  private final KindredJpaDialect dialect;

  /** Makes an adapter. */
  public KindredJpaVendorAdapter() {
    this(new KindredJpaDialect());
  }

  KindredJpaVendorAdapter(KindredJpaDialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public PersistenceProvider getPersistenceProvider() {
    return provider;
  }

  @Override
  public KindredJpaDialect getJpaDialect() {
    return dialect;
  }
}
