// JDOQL 3.2. The API takes each clause by itself, so each has a rule that ends the input.
grammar Jdoql;

wholeQuery : query EOF ;
wholeResult : result EOF ;
wholeCandidate : candidate EOF ;
wholeFilter : expression EOF ;
wholeVariables : variables EOF ;
wholeParameters : parameters EOF ;
wholeImports : imports EOF ;
wholeGrouping : grouping EOF ;
wholeOrdering : ordering EOF ;

query
  : SELECT UNIQUE? result? (INTO typeName)? (FROM candidate)? (WHERE expression)?
    (VARIABLES variables)? (PARAMETERS parameters)? imports? (GROUP BY grouping)?
    (ORDER BY ordering)? (RANGE range)?
  ;

result : DISTINCT | DISTINCT? resultItem (',' resultItem)* ;
resultItem : expression (AS name)? ;
candidate : (THIS ('.' name)+ | typeName) (AS? IDENTIFIER)? (EXCLUDE SUBCLASSES)? ;
variables : declaration (';' declaration)* ';'? ;
parameters : declaration (',' declaration)* ','? ;
declaration : type identifier ;
imports : importation (';' importation)* ';'? ;
importation : IMPORT name ('.' name)* ('.' all='*')? ;
grouping : keys+=expression (',' keys+=expression)* (HAVING having=expression)? ;
ordering : orderItem (',' orderItem)* ;
orderItem : expression (ASCENDING | DESCENDING)? (NULLS (FIRST | LAST))? ;
range : expression ',' expression ;

type : typeName ('<' typeArgument (',' typeArgument)* '>')? (array+='[' ']')* ;
typeArgument : type | '?' ;
typeName : name ('.' name)+ | identifier ;

expression
  : primary                                                       # operand
  | expression '.' name arguments?                                # member
  | op=('!' | '~' | '+' | '-') expression                         # unary
  | '(' typeName ')' expression                                   # cast
  | expression op=('*' | '/' | '%') expression                    # binary
  | expression op=('+' | '-') expression                          # binary
  | expression INSTANCEOF typeName                                # instanceOf
  | expression op=('<' | '<=' | '>' | '>=') expression            # binary
  | expression op=('==' | '!=') expression                        # binary
  | expression op='&' expression                                  # binary
  | expression op='^' expression                                  # binary
  | expression op='|' expression                                  # binary
  | expression op='&&' expression                                 # binary
  | expression op='||' expression                                 # binary
  | IF '(' expression ')' expression ELSE expression              # conditional
  ;

primary
  : (STRING | NUMBER | TRUE | FALSE | NULL)                       # literal
  | PARAMETER                                                     # parameter
  | THIS                                                          # self
  | '(' query ')'                                                 # subquery
  | '(' expression ')'                                            # parenthesized
  | NEW typeName '(' (resultItem (',' resultItem)*)? ')'          # construction
  | identifier '(' (DISTINCT? expression | '*') ')'               # aggregate
  | identifier                                                    # named
  ;

arguments : '(' (expression (',' expression)*)? ')' ;

// A keyword may be a name unless that would make a query ambiguous.
identifier
  : IDENTIFIER | ASCENDING | BY | DESCENDING | EXCLUDE | FIRST | GROUP | LAST | NULLS | ORDER
  | PARAMETERS | RANGE | SUBCLASSES | VARIABLES
  ;

// Any keyword may be a part of a qualified name.
name
  : identifier | AS | DISTINCT | ELSE | FROM | HAVING | IF | IMPORT | INTO | NEW | SELECT | UNIQUE | WHERE
  ;

// A keyword is all in capitals or all in small letters, so that Order can name a class.
AS : 'AS' | 'as' ;
ASCENDING : 'ASCENDING' | 'ascending' | 'ASC' | 'asc' ;
BY : 'BY' | 'by' ;
DESCENDING : 'DESCENDING' | 'descending' | 'DESC' | 'desc' ;
DISTINCT : 'DISTINCT' | 'distinct' ;
ELSE : 'ELSE' | 'else' ;
EXCLUDE : 'EXCLUDE' | 'exclude' ;
FALSE : 'FALSE' | 'false' ;
FIRST : 'FIRST' | 'first' ;
FROM : 'FROM' | 'from' ;
GROUP : 'GROUP' | 'group' ;
HAVING : 'HAVING' | 'having' ;
IF : 'IF' | 'if' ;
IMPORT : 'IMPORT' | 'import' ;
INSTANCEOF : 'INSTANCEOF' | 'instanceof' ;
INTO : 'INTO' | 'into' ;
LAST : 'LAST' | 'last' ;
NEW : 'NEW' | 'new' ;
NULL : 'NULL' | 'null' ;
NULLS : 'NULLS' | 'nulls' ;
ORDER : 'ORDER' | 'order' ;
PARAMETERS : 'PARAMETERS' | 'parameters' ;
RANGE : 'RANGE' | 'range' ;
SELECT : 'SELECT' | 'select' ;
SUBCLASSES : 'SUBCLASSES' | 'subclasses' ;
THIS : 'this' ;
TRUE : 'TRUE' | 'true' ;
UNIQUE : 'UNIQUE' | 'unique' ;
VARIABLES : 'VARIABLES' | 'variables' ;
WHERE : 'WHERE' | 'where' ;

PARAMETER : ':' (WORD | [0-9]+) ;
STRING : '"' (~["\\] | '\\' .)* '"' | '\'' (~['\\] | '\\' .)* '\'' ;
NUMBER
  : '0' [xX] [0-9a-fA-F]+ [lL]?
  | [0-9]+ [lL]
  | ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ([eE] [+-]? [0-9]+)? [fFdD]?
  ;
IDENTIFIER : WORD ;
SPACE : [\p{White_Space}\uFEFF]+ -> skip ;
// Read as tokens, so that they are refused rather than taken for two signs.
STEP : '++' | '--' ;
// The parser reports any other character, at its position.
UNEXPECTED : . ;

fragment WORD : [\p{L}_$] [\p{L}\p{M}\p{N}_$]* ;
