package dev.kindred.plugin.mapping;

import dev.kindred.datastore.Entity;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A read-only field, and how its stored value follows from the rest of its entity. */
record Mirror(FieldMapping field, Function<Entity, @Nullable Object> value) {}
