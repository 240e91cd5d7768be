/** JDO's queries. */
@NullMarked
package dev.kindred.jdo.query;

import org.jspecify.annotations.NullMarked;
