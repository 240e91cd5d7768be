package dev.kindred.plugin.context;

import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.mapping.Mappings;
import org.jspecify.annotations.Nullable;

/** What the managers of one factory share. */
public record MappedStore(Store store, Mappings mappings, @Nullable BeanValidation validation) {}
