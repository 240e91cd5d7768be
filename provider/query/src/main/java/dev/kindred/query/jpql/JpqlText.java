package dev.kindred.query.jpql;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.jpql.grammar.JpqlLexer;
import dev.kindred.query.jpql.grammar.JpqlParser;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The text of a statement: parses it, and gives errors their place in it. */
final class JpqlText {
  /** Far above what people and tools write, and far below what overflows a thread's stack. */
  private static final int MOST_NESTING = 200;

  private final String text;

  JpqlText(String text) {
    this.text = text;
  }

  JpqlParser.StatementContext parse() {
    JpqlLexer lexer = new JpqlLexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    CommonTokenStream tokens = new CommonTokenStream(lexer);
    tokens.fill();
    checkNesting(tokens.getTokens());
    try {
      return parse(tokens, PredictionMode.SLL);
    } catch (ParseCancellationException tooLittleContext) {
      // The fast mode accepts no wrong statement, but may refuse a right one.
      try {
        return parse(tokens, PredictionMode.LL);
      } catch (ParseCancellationException e) {
        throw syntaxError(
            ((RecognitionException) Objects.requireNonNull(e.getCause())).getOffendingToken());
      }
    }
  }

  private static JpqlParser.StatementContext parse(CommonTokenStream tokens, PredictionMode mode) {
    tokens.seek(0);
    JpqlParser parser = new JpqlParser(tokens);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(mode);
    return parser.statement();
  }

  /**
   * END may be a name, so it never closes a level: every CASE counts until its parenthesis does.
   */
  private void checkNesting(List<Token> tokens) {
    Deque<Integer> outer = new ArrayDeque<>();
    int depth = 0;
    for (Token token : tokens) {
      if (token.getType() == JpqlLexer.OPEN) {
        outer.push(depth++);
      } else if (token.getType() == JpqlLexer.CASE) {
        depth++;
      } else if (token.getType() == JpqlLexer.CLOSE && !outer.isEmpty()) {
        depth = outer.pop();
      }
      if (depth > MOST_NESTING) {
        throw at(
            token,
            new InvalidQueryException(
                "The query nests more than "
                    + MOST_NESTING
                    + " deep; use IN or fewer parentheses"));
      }
    }
  }

  private InvalidQueryException syntaxError(Token token) {
    String problem;
    if (token.getType() == Token.EOF) {
      problem = "the query ends too early";
    } else if (token.getText().equals("'") || token.getText().equals("\"")) {
      problem = "this string has no closing quote";
    } else if (token.getText().equals("?")) {
      problem = "a positional parameter needs a number, as in ?1";
    } else {
      problem = "this token is not expected here";
    }
    return at(token, new InvalidQueryException("Syntax error: " + problem));
  }

  InvalidQueryException at(Token token, InvalidQueryException error) {
    return error.at(text, text.offsetByCodePoints(0, token.getStartIndex()));
  }

  InvalidQueryException unsupported(ParserRuleContext part, String feature, String remedy) {
    return at(part.getStart(), InvalidQueryException.unsupported(feature, remedy));
  }

  /** Binds a part, and gives its position to any error that has none. */
  <T> T binding(ParserRuleContext part, Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | DateTimeException e) {
      throw at(
          part.getStart(),
          e instanceof InvalidQueryException invalid
              ? invalid
              : new InvalidQueryException(String.valueOf(e.getMessage())));
    }
  }

  void binding(ParserRuleContext part, Runnable work) {
    binding(
        part,
        () -> {
          work.run();
          return part;
        });
  }
}
