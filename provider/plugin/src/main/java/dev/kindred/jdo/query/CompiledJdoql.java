package dev.kindred.jdo.query;

import dev.kindred.plugin.context.KindredContext;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.query.MappedModel;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Binder;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.bind.Paths;
import dev.kindred.query.bind.SelectBuilder;
import dev.kindred.query.bind.Term;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Variable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.datanucleus.ExecutionContext;
import org.datanucleus.store.query.NullOrderingType;
import org.datanucleus.store.query.compiler.JDOQLCompiler;
import org.datanucleus.store.query.compiler.QueryCompilation;
import org.datanucleus.store.query.expression.Expression;
import org.datanucleus.store.query.expression.InvokeExpression;
import org.datanucleus.store.query.expression.Literal;
import org.datanucleus.store.query.expression.OrderExpression;
import org.datanucleus.util.Imports;
import org.jspecify.annotations.Nullable;

/** A JDOQL query that DataNucleus has compiled, bound to Kindred's tree. Safe for many threads. */
final class CompiledJdoql {
  /** The compiler drops whatever follows a list's last good item, so a last item is added. */
  private static final String END_OF_LIST = "end of the list";

  final MappedQuery query;

  /** The parameters' types by name: in declared order, or else as they first appear. */
  final Map<String, Class<?>> parameters = new LinkedHashMap<>();

  private final Binder binder = new Binder(Logic.JAVA);
  private final Term.Instance root;
  private final SelectBuilder builder;
  private final boolean implicitParameters;

  CompiledJdoql(JdoqlClauses clauses, Imports imports, KindredContext context) {
    QueryCompilation compilation = compile(clauses, imports, context);
    MappedStore shared = context.unitOfWork().shared();
    EntityType type =
        new MappedModel(shared)
            .typeOf(context.unitOfWork().mappingOf(compilation.getCandidateClass()));
    Variable variable = new Variable(0, type.kind());
    root = Paths.root(compilation.getCandidateAlias(), variable, type);
    builder = binder.select(variable);
    implicitParameters = clauses.parameters() == null;
    if (clauses.result() == null) {
      builder.column(root);
    } else {
      bindList(clauses.result(), compilation.getExprResult(), this::result);
    }
    if (clauses.distinct()) {
      builder.distinct();
    }
    if (clauses.filter() != null) {
      builder.where(terms(clauses.filter()).condition(compilation.getExprFilter()));
    }
    if (clauses.ordering() != null) {
      bindList(clauses.ordering(), compilation.getExprOrdering(), this::order);
    }
    query = builder.build(shared.store().catalog());
    findParameters(clauses, compilation);
  }

  private static QueryCompilation compile(
      JdoqlClauses clauses, Imports imports, ExecutionContext context) {
    if (clauses.from() != null && !clauses.from().matches("\\S+\\s+((?i)as\\s+)?\\w+")) {
      throw new InvalidQueryException(
          "FROM takes a class and at most an alias, not \""
              + clauses.from()
              + "\"; check the keywords after it");
    } else if (clauses.from() == null && clauses.candidateClass() == null) {
      throw new InvalidQueryException(
          "The query names no class; give it one with FROM or setClass");
    }
    return new JDOQLCompiler(
            context.getNucleusContext(),
            context.getClassLoaderResolver(),
            clauses.from(),
            clauses.candidateClass(),
            null,
            clauses.filter() == null ? null : new JdoqlText(clauses.filter()).forCompiler(),
            imports,
            marked(clauses.ordering()),
            marked(clauses.result()),
            null,
            null,
            clauses.parameters(),
            null,
            null)
        .compile(null, null);
  }

  private static @Nullable String marked(@Nullable String list) {
    return list == null ? null : new JdoqlText(list).forCompiler() + ", \"" + END_OF_LIST + "\"";
  }

  private JdoqlTerms terms(String clause) {
    return new JdoqlTerms(new JdoqlText(clause), binder, root, implicitParameters);
  }

  private void bindList(
      String clause, Expression[] items, BiConsumer<JdoqlTerms, Expression> bind) {
    Expression last = items[items.length - 1];
    if (!((last instanceof OrderExpression ? last.getLeft() : last) instanceof Literal literal)
        || !END_OF_LIST.equals(literal.getLiteral())) {
      throw new InvalidQueryException(
          "Syntax error after item %s of \"%s\"; separate the items with commas"
              .formatted(items.length, clause));
    }
    JdoqlTerms terms = terms(clause);
    for (Expression item : Arrays.copyOf(items, items.length - 1)) {
      terms.binding(
          item,
          () -> {
            bind.accept(terms, item);
            return item;
          });
    }
  }

  private void result(JdoqlTerms terms, Expression item) {
    if (item instanceof InvokeExpression call
        && call.getLeft() == null
        && call.getOperation().equalsIgnoreCase("count")) {
      Expression counted = call.getArguments().get(0);
      boolean distinct = counted.getOperator() == Expression.OP_DISTINCT;
      builder.count(terms.term(distinct ? counted.getLeft() : counted), distinct);
    } else {
      builder.column(terms.term(item));
    }
  }

  private void order(JdoqlTerms terms, Expression item) {
    OrderExpression order = (OrderExpression) item;
    NullOrderingType nulls = order.getNullOrder();
    builder.orderBy(
        terms.term(order.getLeft()),
        "descending".equals(order.getSortOrder()),
        nulls == null ? null : nulls == NullOrderingType.NULLS_FIRST);
  }

  private void findParameters(JdoqlClauses clauses, QueryCompilation compilation) {
    if (clauses.parameters() == null) {
      Stream.of(clauses.result(), clauses.filter(), clauses.ordering())
          .filter(Objects::nonNull)
          .flatMap(clause -> new JdoqlText(clause).parameters())
          .forEach(name -> parameters.put(name, Object.class));
      return;
    }
    for (String declaration : clauses.parameters().split(",", -1)) {
      String name = declaration.strip().replaceFirst("(?s).*\\s", "");
      parameters.put(name, compilation.getSymbolTable().getSymbol(name).getValueType());
    }
  }
}
