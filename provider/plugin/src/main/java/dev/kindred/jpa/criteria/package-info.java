/**
 * The Criteria API, whose objects write themselves as the statements that JPQL is also read into.
 */
@NullMarked
package dev.kindred.jpa.criteria;

import org.jspecify.annotations.NullMarked;
