// JPQL 3.2, and the extensions of Hibernate that applications commonly use.
//
// Conditions and values share one expression rule, so a parenthesis needs no lookahead; the binder
// checks types. Operators of one level form a flat list, so long chains do not nest.
grammar Jpql;

options { caseInsensitive = true; }

statement : (query | update | delete) ';'? EOF ;

update : UPDATE VERSIONED? root SET assignment (',' assignment)* where? ;
assignment : path '=' expression ;
delete : DELETE FROM? root where? ;

query : queryTerm setOperation* page ;
subquery : select setOperation* page ;
page : orderBy? limit? offset? fetchFirst? ;
queryTerm : select | '(' query ')' ;
setOperation : (UNION | INTERSECT | EXCEPT) (ALL | DISTINCT)? queryTerm ;

select : (selectClause sources? | sources) where? groupBy? having? ;
sources : FROM source (',' source)* ;
selectClause : SELECT DISTINCT? selectItem (',' selectItem)* ;
selectItem : (constructor | expression) alias? ;
constructor : NEW qualifiedName '(' selectItem (',' selectItem)* ')' ;

source : (IN '(' expression ')' alias | root | derived alias?) join* ;
derived : '(' subquery ')' ;
root : qualifiedName alias? ;
join : (INNER | CROSS | (LEFT | RIGHT | FULL) OUTER?)? JOIN FETCH? joined alias?
       ((ON | WITH) expression)? ;
joined : treat | derived | qualifiedName | variable '(' qualifiedName ')' ('.' name)* ;
alias : AS name | variable ;

where : WHERE expression ;
groupBy : GROUP BY expression (',' expression)* ;
having : HAVING expression ;
orderBy : ORDER BY orderItem (',' orderItem)* ;
orderItem : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;
limit : LIMIT rowCount ;
offset : OFFSET rowCount (ROW | ROWS)? ;
fetchFirst : FETCH (FIRST | NEXT) rowCount (ROW | ROWS) ONLY ;
rowCount : INTEGER | parameter ;

expression : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation : NOT* predicate ;
predicate : value test? ;
test
  : op=('=' | '<>' | '!=' | '^=' | '<' | '<=' | '>' | '>=') value   # comparison
  | NOT? BETWEEN value AND value                                    # between
  | NOT? IN '(' subquery ')'                                        # inSubquery
  | NOT? IN '(' (value (',' value)*)? ')'                           # inList
  | NOT? IN parameter                                               # inParameter
  | NOT? IN ELEMENTS '(' path ')'                                   # inElements
  | NOT? (LIKE | ILIKE) value (ESCAPE value)?                       # like
  | NOT? MEMBER OF? value                                           # memberOf
  | IS NOT? what=(NULL | EMPTY | TRUE | FALSE)                      # is
  | IS NOT? DISTINCT FROM value                                     # distinctFrom
  ;

value : sum (ops+='||' sum)* ;
sum : product addend* ;
addend : op=('+' | '-') product TIME_UNIT? ;
product : factor (ops+=('*' | '/' | '%') factor)* ;
factor : signs+=('+' | '-')* primary (BY TIME_UNIT)? ;

primary
  : literal                                                                     # literalValue
  | parameter                                                                   # parameterValue
  | (EXISTS | ALL | ANY | SOME)? '(' subquery ')'                               # subqueryValue
  | '(' expression (',' expression)* ')'                                        # parenthesized
  | CASE subject=expression? when+ (ELSE otherwise=expression)? END             # caseValue
  | (CURRENT_TIME ('(' ')')? | LOCAL (DATE | TIME | DATETIME) | OFFSET DATETIME)  # now
  | EXISTS ELEMENTS '(' path ')'                                                # hasElements
  | TRIM '(' ((LEADING | TRAILING | BOTH)? unwanted=value? FROM)? string=value ')'  # trim
  | EXTRACT '(' name (OF name)? FROM value ')'                                  # extract
  | CAST '(' expression AS qualifiedName ('(' INTEGER (',' INTEGER)? ')')? ')'  # cast
  | treat                                                                       # treated
  | functionName '(' (star='*' | DISTINCT? expression (',' expression)* (AS STRING)?)? ')'
    (FILTER '(' where ')')? ('.' name)*                                         # function
  | path ('[' expression ']' ('.' name)*)?                                      # pathValue
  ;

when : WHEN expression THEN expression ;
treat : TREAT '(' value AS qualifiedName ')' ('.' name)* ;
path : variable ('.' name)* ;
qualifiedName : name ('.' name)* ;
parameter : NAMED_PARAMETER | POSITIONAL_PARAMETER ;
literal : STRING | QUOTED | INTEGER | NUMBER | TRUE | FALSE | NULL | '{' IDENTIFIER STRING '}' ;

functionName : variable | LEFT | RIGHT ;

// A keyword may name a variable unless that would make a statement ambiguous.
variable
  : IDENTIFIER | ALL | ANY | ASC | BY | CAST | DATE | DATETIME | DELETE | DESC | EMPTY | END | ESCAPE
  | EXCEPT | EXTRACT | FIRST | GROUP | ILIKE | INTERSECT | LAST | LIMIT | LOCAL | MEMBER | NEW | NEXT
  | NULLS | OF | OFFSET | ONLY | ORDER | OUTER | ROW | ROWS | SET | SOME | TIME | TREAT | TRIM | UNION
  | UPDATE | VERSIONED | ELEMENTS | FILTER | TIME_UNIT
  ;

// Any keyword may name an entity or an attribute.
name
  : variable | AND | AS | BETWEEN | BOTH | CASE | CROSS | CURRENT_TIME
  | DISTINCT | ELSE | EXISTS | FALSE | FETCH | FROM | FULL | HAVING | IN | INNER | IS
  | JOIN | LEADING | LEFT | LIKE | NOT | NULL | ON | OR | RIGHT | SELECT | THEN | TRAILING | TRUE | WHEN
  | WHERE | WITH
  ;

ALL : 'all' ;
AND : 'and' ;
ANY : 'any' ;
AS : 'as' ;
ASC : 'asc' ;
BETWEEN : 'between' ;
BOTH : 'both' ;
BY : 'by' ;
CASE : 'case' ;
CAST : 'cast' ;
CROSS : 'cross' ;
CURRENT_TIME
  : 'current_' ('date' | 'time' | 'timestamp' | 'instant')
  | 'local_' ('date' | 'time' | 'datetime')
  | 'offset_datetime'
  ;
DATE : 'date' ;
DATETIME : 'datetime' ;
DELETE : 'delete' ;
DESC : 'desc' ;
DISTINCT : 'distinct' ;
ELEMENTS : 'elements' ;
ELSE : 'else' ;
EMPTY : 'empty' ;
END : 'end' ;
ESCAPE : 'escape' ;
EXCEPT : 'except' ;
EXISTS : 'exists' ;
EXTRACT : 'extract' ;
FALSE : 'false' ;
FETCH : 'fetch' ;
FILTER : 'filter' ;
FIRST : 'first' ;
FROM : 'from' ;
FULL : 'full' ;
GROUP : 'group' ;
HAVING : 'having' ;
ILIKE : 'ilike' ;
IN : 'in' ;
INNER : 'inner' ;
INTERSECT : 'intersect' ;
IS : 'is' ;
JOIN : 'join' ;
LAST : 'last' ;
LEADING : 'leading' ;
LEFT : 'left' ;
LIKE : 'like' ;
LIMIT : 'limit' ;
LOCAL : 'local' ;
MEMBER : 'member' ;
NEW : 'new' ;
NEXT : 'next' ;
NOT : 'not' ;
NULL : 'null' ;
NULLS : 'nulls' ;
OF : 'of' ;
OFFSET : 'offset' ;
ON : 'on' ;
ONLY : 'only' ;
OR : 'or' ;
ORDER : 'order' ;
OUTER : 'outer' ;
RIGHT : 'right' ;
ROW : 'row' ;
ROWS : 'rows' ;
SELECT : 'select' ;
SET : 'set' ;
SOME : 'some' ;
THEN : 'then' ;
TIME : 'time' ;
TIME_UNIT : 'year' | 'quarter' | 'month' | 'week' | 'day' | 'hour' | 'minute' | 'second' | 'nanosecond' ;
TRAILING : 'trailing' ;
TREAT : 'treat' ;
TRIM : 'trim' ;
TRUE : 'true' ;
UNION : 'union' ;
UPDATE : 'update' ;
VERSIONED : 'versioned' ;
WHEN : 'when' ;
WHERE : 'where' ;
WITH : 'with' ;

NAMED_PARAMETER : ':' WORD ;
POSITIONAL_PARAMETER : '?' DIGIT+ ;
STRING : '\'' (~'\'' | '\'\'')* '\'' ;
QUOTED : '"' (~["\\] | '\\' .)* '"' ;
INTEGER : DIGIT+ ;
NUMBER
  : DIGIT+ ('l' | 'bi')
  | (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ('e' [+-]? DIGIT+)? ('f' | 'd' | 'bd')?
  ;
IDENTIFIER : WORD ;
SPACE : [\p{White_Space}\uFEFF]+ -> skip ;
COMMENT : '/*' .*? '*/' -> skip ;
// The parser reports any other character, at its position.
UNEXPECTED : . ;

fragment DIGIT : [0-9] ;
fragment WORD options { caseInsensitive = false; } : [\p{L}_$] [\p{L}\p{M}\p{N}_$]* ;
