// Cloud Datastore's GQL, with DELETE and the spellings that simple SQL has for the same things.
grammar Gql;

options { caseInsensitive = true; }

statement : (select | aggregation | delete) ';'? EOF ;

select
  : SELECT (DISTINCT (ON '(' distinctOn+=property (',' distinctOn+=property)* ')')?)?
    ((IDENTIFIER '.')? '*' | item (',' item)*)
    (FROM kind alias?)? (WHERE disjunction)? (ORDER BY ordering (',' ordering)*)? limit? offset?
  ;
aggregation : AGGREGATE item (',' item)* OVER '(' select ')' ;
// Without WHERE there is no alias, so that no stray word is taken for one.
delete : DELETE FROM kind (alias? WHERE disjunction)? ;

item : (function=IDENTIFIER '(' ('*' | INTEGER | property) ')' | property) (AS label)? ;
// SQL quotes a label as GQL does a string.
label : name | STRING ;
kind : name ('.' name)* | STRING ;
alias : AS? IDENTIFIER ;
ordering : property (ASC | DESC)? ;
limit : LIMIT (FIRST '(' position ',' position ')' | (skipped=position ',')? position) ;
offset : OFFSET position ('+' position)? ;
position : INTEGER | PARAMETER ;

disjunction : conjunction (OR conjunction)* ;
conjunction : condition (AND condition)* ;
condition
  : '(' disjunction ')'                               # parenthesized
  | property IS NOT? NULL                             # isNull
  | property (comparator | CONTAINS) value            # forward
  | value (comparator | IN) property                  # backward
  | property NOT? IN (ARRAY? '(' value (',' value)* ')' | PARAMETER) # among
  | property BETWEEN value AND value                  # between
  | property LIKE value                               # like
  | (property HAS ANCESTOR value | value HAS DESCENDANT property) # ancestry
  ;
comparator : '=' | '!=' | '<>' | '<' | '<=' | '>' | '>=' ;

value
  : PARAMETER                                         # binding
  | (STRING | TRUE | FALSE | NULL)                    # plain
  | ('+' | '-')? (INTEGER | NUMBER)                   # number
  | KEY '(' (PROJECT '(' STRING ')' ',')? (NAMESPACE '(' namespace=STRING ')' ',')?
    step (',' step)* ')'                              # key
  | IDENTIFIER ('(' STRING ')' | STRING)              # typed
  ;
step : kind ',' ('-'? INTEGER | STRING) ;

property : name ('.' name)* ;
// A keyword may be a name unless that would make a statement ambiguous.
name
  : IDENTIFIER | QUOTED | AGGREGATE | ANCESTOR | ARRAY | ASC | BY | CONTAINS | CROSS | DELETE | DESC
  | DESCENDANT | FIRST | FULL | GROUP | HAS | INNER | KEY | LEFT | NAMESPACE | OFFSET | ORDER | OVER
  | PROJECT | RIGHT
  ;

AGGREGATE : 'aggregate' ;
ANCESTOR : 'ancestor' ;
AND : 'and' ;
ARRAY : 'array' ;
AS : 'as' ;
ASC : 'asc' ;
BETWEEN : 'between' ;
BY : 'by' ;
CONTAINS : 'contains' ;
DELETE : 'delete' ;
DESC : 'desc' ;
DESCENDANT : 'descendant' ;
DISTINCT : 'distinct' ;
FALSE : 'false' ;
FIRST : 'first' ;
FROM : 'from' ;
HAS : 'has' ;
IN : 'in' ;
IS : 'is' ;
KEY : 'key' ;
LIKE : 'like' ;
LIMIT : 'limit' ;
NAMESPACE : 'namespace' ;
NOT : 'not' ;
NULL : 'null' ;
OFFSET : 'offset' ;
ON : 'on' ;
OR : 'or' ;
ORDER : 'order' ;
OVER : 'over' ;
PROJECT : 'project' ;
SELECT : 'select' ;
TRUE : 'true' ;
WHERE : 'where' ;

// Words of SQL that would otherwise be taken for a kind's alias.
CROSS : 'cross' ;
FULL : 'full' ;
GROUP : 'group' ;
INNER : 'inner' ;
JOIN : 'join' ;
LEFT : 'left' ;
RIGHT : 'right' ;

PARAMETER : [@:] WORD | [@?] [0-9]+ | '?' ;
STRING : '\'' (~['\\] | '\\' . | '\'\'')* '\'' | '"' (~["\\] | '\\' . | '""')* '"' ;
QUOTED : '`' (~[`\\] | '\\' . | '``')+ '`' ;
INTEGER : [0-9]+ ;
NUMBER : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ('e' [+-]? [0-9]+)? ;
IDENTIFIER : WORD ;
SPACE : ([\p{White_Space}\uFEFF]+ | '--' ~[\r\n]* | '/*' ~'*'* '*'+ (~[*/] ~'*'* '*'+)* '/') -> skip ;
// The parser reports any other character, at its position.
UNEXPECTED : . ;

fragment WORD options { caseInsensitive = false; } : [\p{L}_$] [\p{L}\p{M}\p{N}_$]* ;
