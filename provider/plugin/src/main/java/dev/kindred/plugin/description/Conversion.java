package dev.kindred.plugin.description;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An attribute converter of the application, and the type that it converts to. */
public record Conversion(
    Class<?> result,
    UnaryOperator<@Nullable Object> forward,
    UnaryOperator<@Nullable Object> back) {}
