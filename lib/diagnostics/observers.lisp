;;;; The two observers, which the compiler tells what it finds in the user's code.
;;;;
;;;; Each is NIL or a function of a kind, a datum and a site. Neither hears of a call that a macro
;;;; of the library wrote, nor of a local function's name.

(defvar *on-use* nil
  "Hears of every use of a global name, even in code that goes through EVAL:
  :CALL name        a form that starts with NAME, be it a function, a macro or a special operator
  :FUNCTION name    #'name, or for #'(lambda ...) the name LAMBDA
  :VARIABLE name    the reading of a global variable, unless the code round it has bound that anew
  :LAMBDA name      a function that is about to be compiled; if the observer returns (usage . form),
                    the function keeps USAGE, and evaluates FORM at the start of each call
  :RESOLVED name    a symbol that is taken for its function as the program runs, with no site;
                    if the observer returns a function, that is taken instead
  :UNUSED name      a local variable or function that nothing uses")

(defvar *on-code* nil
  "Hears of all that may prove a mistake, in code that was read from a source:
  :FORM name                       a form that starts with the global NAME, as it was written
  :DROPPED form                    a form of a body, as it was written, whose value is not wanted
  :CALL name, :FUNCTION name       a call of a global function; #'name, or a SETF of a call
  :LOCAL-CALL lambda-list          a call of a local function
  :READ name, :SET name            a use of an undeclared variable
  :QUOTE name                      a quoted symbol, even in what a macro of the library wrote
  :SPECIAL name                    a local declaration that NAME is special
  :DEFINE (name lambda-list)       the definition of a global function
  :FAULT condition                 a form that will signal CONDITION if it is reached")
