/** What a query needs to know about mapped classes. */
@NullMarked
package dev.kindred.query.model;

import org.jspecify.annotations.NullMarked;
