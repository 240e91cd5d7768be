/** The typed tree that every query language is bound to. Its nodes work on stored values. */
@NullMarked
package dev.kindred.query.tree;

import org.jspecify.annotations.NullMarked;
