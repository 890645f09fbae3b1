;;;; Characters.

(defconstant char-code-limit #x110000 "One more than the largest code of a character.")

(defun char-int (character)
  "Returns the code of CHARACTER, as char-code does."
  (char-code character))

(defun character (designator)
  "Returns the character that DESIGNATOR is, or that is all of its name."
  (if (= (length (string designator)) 1)
      (char (string designator) 0)
      (wrong-type designator 'character "a character, or a string or symbol of just one")))
