package dev.kindred.query.model;

import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An entity class. Queries compare its objects by id: the number or name that ends the key, or the
 * whole key if the id's class is {@link Key}.
 *
 * @param kind the kind, which is also the entity name
 * @param objects the class itself; the stored form of an object is that of its id
 * @param id the type of its ids
 * @param locators whether the kind has locators at present
 * @param version the version, or null
 * @param attributes the persistent fields by name
 */
public record EntityType(
    String kind,
    DataType objects,
    DataType id,
    BooleanSupplier locators,
    Attribute.@Nullable Basic version,
    Map<String, Attribute> attributes) {}
