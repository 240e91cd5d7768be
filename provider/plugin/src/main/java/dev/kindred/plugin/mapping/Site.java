package dev.kindred.plugin.mapping;

import dev.kindred.plugin.description.MemberDescription;
import org.jspecify.annotations.Nullable;

/**
 * Where a field lies in its entity class.
 *
 * @param type the type of the field, or of the elements or keys that this stands for
 * @param accessor null for elements and keys, and for a field that no class has
 * @param number the number of the entity's own field that this is, or lies in
 * @param ordinal the position among all fields of the class, nested ones included
 */
record Site(
    MemberDescription member,
    Class<?> type,
    @Nullable MemberAccessor accessor,
    String property,
    int number,
    int ordinal) {}
