/** Conversion between the values of Java fields and the values that entities hold. */
@NullMarked
package dev.kindred.plugin.mapping.value;

import org.jspecify.annotations.NullMarked;
