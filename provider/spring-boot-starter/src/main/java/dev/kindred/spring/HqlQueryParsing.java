package dev.kindred.spring;

import org.springframework.beans.MutablePropertyValues;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.jpa.repository.query.QueryEnhancerFactories;
import org.springframework.data.jpa.repository.query.QueryEnhancerSelector.DefaultQueryEnhancerSelector;

/**
 * Spring Data parses each {@code @Query} itself, and without Hibernate on the class path it refuses
 * the extensions that Kindred accepts. This makes it read queries the same way in either case.
 */
final class HqlQueryParsing implements BeanFactoryPostProcessor {
  private static final String SELECTOR = "queryEnhancerSelector";

  @Override
  public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
    for (String name : beans.getBeanDefinitionNames()) {
      MutablePropertyValues properties = beans.getBeanDefinition(name).getPropertyValues();
      if (properties.get(SELECTOR) == DefaultQueryEnhancerSelector.class) {
        properties.add(SELECTOR, Selector.class);
      }
    }
  }

  static final class Selector extends DefaultQueryEnhancerSelector {
    Selector() {
      super(QueryEnhancerFactories.fallback(), QueryEnhancerFactories.hql());
    }
  }
}
