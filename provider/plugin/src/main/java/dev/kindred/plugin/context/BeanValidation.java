package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.NoProviderFoundException;
import jakarta.validation.Path;
import jakarta.validation.TraversableResolver;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.groups.Default;
import java.lang.annotation.ElementType;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.Configuration;
import org.datanucleus.PropertyNames;
import org.jspecify.annotations.Nullable;

/** Runs Jakarta Bean Validation before an object is inserted, updated or removed. */
public final class BeanValidation {
  private final Validator validator;
  private final Map<LifecycleEvent, Class<?>[]> groups = new EnumMap<>(LifecycleEvent.class);

  private BeanValidation(
      ValidatorFactory factory, Configuration settings, ClassLoaderResolver classes) {
    validator = factory.usingContext().traversableResolver(new LoadedFields()).getValidator();
    Map.of(
            LifecycleEvent.PRE_INSERT, PropertyNames.PROPERTY_VALIDATION_GROUP_PREPERSIST,
            LifecycleEvent.PRE_UPDATE, PropertyNames.PROPERTY_VALIDATION_GROUP_PREUPDATE,
            LifecycleEvent.PRE_REMOVE, PropertyNames.PROPERTY_VALIDATION_GROUP_PREREMOVE)
        .forEach(
            (event, property) -> {
              String names = settings.getStringProperty(property);
              if (names != null && !names.isBlank()) {
                groups.put(
                    event,
                    Stream.of(names.split(","))
                        .map(name -> classes.classForName(name.strip()))
                        .toArray(Class<?>[]::new));
              } else if (names == null && event != LifecycleEvent.PRE_REMOVE) {
                groups.put(event, new Class<?>[] {Default.class});
              }
            });
  }

  /** Returns the validation of a factory, or null if no provider is on the class path. */
  public static @Nullable BeanValidation create(
      Configuration settings, ClassLoaderResolver classes) {
    try {
      ValidatorFactory factory =
          settings.getProperty(PropertyNames.PROPERTY_VALIDATION_FACTORY)
                  instanceof ValidatorFactory given
              ? given
              : Validation.buildDefaultValidatorFactory();
      return new BeanValidation(factory, settings, classes);
    } catch (NoProviderFoundException e) {
      return null;
    }
  }

  /** Throws the violations of the groups that an event checks. */
  public void validate(LifecycleEvent event, EntityMapping mapping, Object instance) {
    Class<?>[] checked = groups.get(event);
    if (checked == null) {
      return;
    }
    Set<ConstraintViolation<Object>> violations =
        new HashSet<>(validator.validate(instance, checked));
    // The resolver cannot stop at the relations of an object that is not managed yet.
    violations.removeIf(
        violation ->
            violation.getLeafBean() != instance
                && mapping.field(
                        String.valueOf(violation.getPropertyPath().iterator().next().getName()))
                    instanceof RelationField);
    if (!violations.isEmpty()) {
      String details =
          violations.stream()
              .map(violation -> violation.getPropertyPath() + " " + violation.getMessage())
              .sorted()
              .collect(Collectors.joining("; "));
      throw new ConstraintViolationException(
          instance.getClass().getName() + " is not valid: " + details, violations);
    }
  }

  /** Validation loads nothing, and does not follow relations. */
  private static final class LoadedFields implements TraversableResolver {
    @Override
    public boolean isReachable(
        @Nullable Object holder, Path.Node property, Class<?> root, Path path, ElementType type) {
      FieldMapping field = fieldOf(holder, property);
      return field == null || LoadStates.isLoaded(requireNonNull(holder), field);
    }

    @Override
    public boolean isCascadable(
        @Nullable Object holder, Path.Node property, Class<?> root, Path path, ElementType type) {
      return !(fieldOf(holder, property) instanceof RelationField);
    }

    private @Nullable FieldMapping fieldOf(@Nullable Object holder, Path.Node property) {
      ManagedObject object = holder == null ? null : ManagedObject.of(holder);
      return object == null ? null : object.mapping().field(property.getName());
    }
  }
}
