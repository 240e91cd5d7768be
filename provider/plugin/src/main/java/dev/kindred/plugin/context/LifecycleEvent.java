package dev.kindred.plugin.context;

/** A moment at which the application's callbacks run. */
public enum LifecycleEvent {
  /** Before a new object gets its id. */
  PRE_PERSIST,
  /** Before a new object is first written. */
  PRE_INSERT,
  POST_INSERT,
  PRE_UPDATE,
  POST_UPDATE,
  PRE_REMOVE,
  POST_REMOVE,
  POST_LOAD
}
