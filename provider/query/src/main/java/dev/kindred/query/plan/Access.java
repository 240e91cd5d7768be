package dev.kindred.query.plan;

import dev.kindred.query.exec.Step;

/**
 * Steps that give the entities that meet a condition.
 *
 * @param presorted by how many of the demanded orderings the rows are in order
 * @param narrowed whether they read less than the whole kind
 */
record Access(Step step, int presorted, boolean narrowed) {}
