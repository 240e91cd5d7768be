/** JPA's queries. */
@NullMarked
package dev.kindred.jpa.query;

import org.jspecify.annotations.NullMarked;
