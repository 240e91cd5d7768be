/** The managed objects of one manager: how they are loaded, cascaded to, merged and detached. */
@NullMarked
package dev.kindred.plugin.context;

import org.jspecify.annotations.NullMarked;
