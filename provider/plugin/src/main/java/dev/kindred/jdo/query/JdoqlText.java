package dev.kindred.jdo.query;

import dev.kindred.query.InvalidQueryException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One clause of a query, as far as it must be read before DataNucleus's compiler does. */
record JdoqlText(String text) {
  /** DataNucleus's parser takes a dozen stack frames for each level. */
  private static final int MOST_NESTING = 200;

  /** Its compiler takes a few for each operator of a chain. */
  private static final int MOST_OPERATORS = 500;

  private static final Pattern TOKEN =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'"
              + "|:?\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+"
              + "|(?:\\d|\\.\\d)(?:[eE][+-]|[\\w.])*+|&&|\\|\\||[!=<>]=|\\S");

  private static final Pattern FRACTION =
      Pattern.compile("(?:\\d*+\\.\\d*+(?:[eE][+-]?\\d++)?|\\d++[eE][+-]?\\d++)(?<!^\\.)");

  private Stream<MatchResult> tokens() {
    return TOKEN.matcher(text).results();
  }

  /**
   * Returns the text to compile. DataNucleus would read 0.1 as a float, where Java has a double.
   */
  String forCompiler() {
    checkSize();
    return TOKEN
        .matcher(text)
        .replaceAll(token -> FRACTION.matcher(token.group()).matches() ? "$0d" : "$0");
  }

  private void checkSize() {
    int depth = 0;
    int operators = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      char first = text.charAt(token.start());
      depth += first == '(' || first == '{' ? 1 : first == ')' || first == '}' ? -1 : 0;
      operators += "&|^!~+-*/%".indexOf(first) >= 0 ? 1 : 0;
      if (depth > MOST_NESTING || operators > MOST_OPERATORS) {
        throw new InvalidQueryException(
                "A clause may nest %s deep and have %s operators; pass many values as a collection, with contains"
                    .formatted(MOST_NESTING, MOST_OPERATORS))
            .at(text, token.start());
      }
    }
  }

  /** Returns the names of the implicit parameters, in order. */
  Stream<String> parameters() {
    return tokens()
        .map(MatchResult::group)
        .filter(token -> token.length() > 1 && token.startsWith(":"))
        .map(token -> token.substring(1));
  }

  /** Gives an error the position of a token's first mention, since the compiler's tree has none. */
  InvalidQueryException at(String token, InvalidQueryException error) {
    return error.at(
        text,
        tokens()
            .filter(each -> each.group().equals(token))
            .mapToInt(MatchResult::start)
            .findFirst()
            .orElse(0));
  }
}
