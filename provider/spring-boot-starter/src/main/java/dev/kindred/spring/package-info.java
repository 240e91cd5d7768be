/** Spring Boot's auto-configuration of Kindred, and the adapters to Spring's JPA support. */
@NullMarked
package dev.kindred.spring;

import org.jspecify.annotations.NullMarked;
