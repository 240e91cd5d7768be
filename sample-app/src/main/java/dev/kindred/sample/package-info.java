/** A small application that uses JPA and JDO on one store. */
@NullMarked
package dev.kindred.sample;

import org.jspecify.annotations.NullMarked;
