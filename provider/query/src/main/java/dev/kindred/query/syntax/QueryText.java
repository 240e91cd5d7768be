package dev.kindred.query.syntax;

import dev.kindred.datastore.store.Spelling;
import dev.kindred.query.InvalidQueryException;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.Vocabulary;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** The text of a statement or a clause: parses it, and gives its parts and errors their places. */
public final class QueryText {
  /** Far above what people and tools write, and far below what overflows a thread's stack. */
  private static final int MOST_NESTING = 200;

  /** What that takes of a grammar's rules, which also nest without parentheses. */
  private static final int MOST_RULES = 14 * MOST_NESTING;

  private final String text;
  private final Places places;

  /** Takes a text, whose parts will be recorded among some places. */
  public QueryText(String text, Places places) {
    this.text = text;
    this.places = places;
  }

  /**
   * Parses the text by a rule that ends with the input.
   *
   * @throws InvalidQueryException at the first token that does not fit
   */
  public <P extends Parser, T> T parse(
      Function<CharStream, Lexer> lexers, Function<TokenStream, P> parsers, Function<P, T> rule) {
    Lexer lexer = lexers.apply(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    Tokens tokens = new Tokens(lexer);
    tokens.fill();
    checkParentheses(tokens.getTokens());
    try {
      return rule.apply(prepared(parsers, tokens, PredictionMode.SLL));
    } catch (ParseCancellationException tooLittleContext) {
      // The fast mode accepts no wrong statement, but may refuse a right one.
      try {
        return rule.apply(prepared(parsers, tokens, PredictionMode.LL));
      } catch (ParseCancellationException e) {
        throw syntaxError(
            tokens.getTokens().subList(0, tokens.furthest + 1), lexer.getVocabulary());
      }
    }
  }

  private <P extends Parser> P prepared(
      Function<TokenStream, P> parsers, Tokens tokens, PredictionMode mode) {
    tokens.seek(0);
    tokens.furthest = 0;
    P parser = parsers.apply(tokens);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    Predictions.lendTo(parser);
    parser.getInterpreter().setPredictionMode(mode);
    parser.addParseListener(new DepthLimit());
    return parser;
  }

  private void checkParentheses(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      char only = token.getStartIndex() == token.getStopIndex() ? token.getText().charAt(0) : ' ';
      depth = Math.max(0, depth + (only == '(' ? 1 : only == ')' ? -1 : 0));
      if (depth > MOST_NESTING) {
        throw tooDeep(token);
      }
    }
  }

  private InvalidQueryException tooDeep(Token token) {
    return at(
        token,
        new InvalidQueryException(
            "The query nests more than "
                + MOST_NESTING
                + " deep; use fewer parentheses, and pass many values as a collection"));
  }

  private InvalidQueryException syntaxError(List<Token> read, Vocabulary vocabulary) {
    Token token = read.get(read.size() - 1);
    String written = token.getText();
    String problem;
    if (token.getType() == Token.EOF) {
      problem = "the query ends too early";
    } else if (written.equals("'") || written.equals("\"")) {
      problem = "this string has no closing quote";
    } else if (written.equals("?")) {
      problem = "a parameter needs a number or a name";
    } else {
      problem = "this token is not expected here";
    }
    // A mistyped keyword may have been taken for an alias, so the token before counts too.
    for (int i = read.size() - 1; i >= Math.max(0, read.size() - 2); i--) {
      String keyword = keywordMeant(read.get(i), vocabulary);
      if (keyword != null) {
        return at(
            token,
            new InvalidQueryException(
                "Syntax error: "
                    + problem
                    + "; the nearest keyword to '"
                    + read.get(i).getText()
                    + "' is "
                    + keyword));
      }
    }
    return at(token, new InvalidQueryException("Syntax error: " + problem));
  }

  private static @Nullable String keywordMeant(Token token, Vocabulary vocabulary) {
    if (!"IDENTIFIER".equals(vocabulary.getSymbolicName(token.getType()))
        || token.getText().length() < 3) {
      return null;
    }
    List<String> keywords =
        IntStream.range(1, token.getType())
            .mapToObj(vocabulary::getSymbolicName)
            .filter(
                name -> name != null && !name.matches(".*PARAMETER|STRING|QUOTED|INTEGER|NUMBER"))
            .toList();
    String nearest = Spelling.nearest(token.getText(), keywords);
    return nearest != null && Spelling.isNear(token.getText(), nearest) ? nearest : null;
  }

  /** Returns an error at a token. */
  public InvalidQueryException at(Token token, InvalidQueryException error) {
    return error.at(text, token.getStartIndex());
  }

  /** Reads a part, records its place, and gives that to any error that has none. */
  public <T> T read(Token start, Supplier<T> reading) {
    try {
      return places.mark(reading.get(), text, start.getStartIndex());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw at(start, InvalidQueryException.from(e));
    }
  }

  /** Like {@link #read(Token, Supplier)}, at the start of a rule. */
  public <T> T read(ParserRuleContext part, Supplier<T> reading) {
    return read(part.getStart(), reading);
  }

  /** Returns a part as it was written, or null for none. */
  public static @Nullable String source(@Nullable ParserRuleContext part) {
    return part == null
        ? null
        : part.getStart()
            .getInputStream()
            .getText(Interval.of(part.getStart().getStartIndex(), part.getStop().getStopIndex()));
  }

  private final class DepthLimit implements ParseTreeListener {
    private int depth;

    @Override
    public void enterEveryRule(ParserRuleContext rule) {
      if (++depth > MOST_RULES) {
        throw tooDeep(rule.getStart());
      }
    }

    @Override
    public void exitEveryRule(ParserRuleContext rule) {
      depth--;
    }

    @Override
    public void visitTerminal(TerminalNode node) {}

    @Override
    public void visitErrorNode(ErrorNode node) {}
  }

  /** The parser backs out of a rule that fails, so the mistake is where it got furthest. */
  private static final class Tokens extends CommonTokenStream {
    private int furthest;

    Tokens(Lexer lexer) {
      super(lexer);
    }

    @Override
    public void consume() {
      super.consume();
      furthest = Math.max(furthest, index());
    }
  }
}
