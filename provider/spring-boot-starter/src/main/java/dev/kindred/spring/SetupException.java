package dev.kindred.spring;

/** The application's properties or files need changing before it can start. */
final class SetupException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final String problem;
  final String remedy;

  SetupException(String problem, String remedy) {
    super(problem + " " + remedy);
    this.problem = problem;
    this.remedy = remedy;
  }
}
