package dev.kindred.query.syntax;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;

/**
 * What the parsers of one grammar have learned. ANTLR's own cache of this grows with every new
 * shape of query, so ours starts again at a limit.
 */
final class Predictions {
  /** About 40 MB. */
  private static final int MOST_STATES = 3000;

  private static final Map<ATN, Predictions> BY_GRAMMAR = new ConcurrentHashMap<>();

  private final DFA[] decisions;
  private final PredictionContextCache contexts = new PredictionContextCache();

  private Predictions(ATN grammar) {
    decisions = new DFA[grammar.getNumberOfDecisions()];
    Arrays.setAll(decisions, number -> new DFA(grammar.getDecisionState(number), number));
  }

  static void lendTo(Parser parser) {
    Predictions shared =
        BY_GRAMMAR.compute(
            parser.getATN(),
            (grammar, known) -> known == null || known.isFull() ? new Predictions(grammar) : known);
    parser.setInterpreter(
        new ParserATNSimulator(parser, parser.getATN(), shared.decisions, shared.contexts));
  }

  private boolean isFull() {
    return Arrays.stream(decisions).mapToInt(decision -> decision.states.size()).sum()
        > MOST_STATES;
  }
}
