/** What JPA's and JDO's metadata say about a class, in terms that belong to neither. */
@NullMarked
package dev.kindred.plugin.description;

import org.jspecify.annotations.NullMarked;
