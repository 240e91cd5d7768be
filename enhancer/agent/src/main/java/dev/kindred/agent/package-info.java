/** The Java agent and the command line, in one jar that needs nothing else. */
@NullMarked
package dev.kindred.agent;

import org.jspecify.annotations.NullMarked;
