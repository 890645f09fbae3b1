;;;; Indenting the clauses of LOOP.
;;;;
;;;; Clauses line up with the first. One that depends on a WHEN goes two columns further in, as does
;;;; the rest of a clause that goes on over several lines. The forms after DO line up together.

(defparameter *loop-conditionals* '("if" "when" "unless"))

(defparameter *loop-body-words* '("do" "doing" "initially" "finally"))

(defparameter *loop-clause-words*
  (append *loop-conditionals* *loop-body-words*
          '("named" "with" "for" "as" "repeat" "while" "until" "always" "never" "thereis" "return"
            "collect" "collecting" "append" "appending" "nconc" "nconcing" "count" "counting" "sum"
            "summing" "maximize" "maximizing" "minimize" "minimizing" "and" "else" "end")))

(defun clause-word (piece)
  "Returns the name of PIECE without a colon, since LOOP takes keywords too; or NIL."
  (let ((name (name-of piece)))
    (and name (string-left-trim ":" name))))

(defun split-clauses (forms)
  "Returns FORMS, which follow the word LOOP, as a list of clauses. Each is a list of pieces that
starts with a word such as FOR. The piece after that word is never taken for another such word."
  (let ((clauses '()))
    (dolist (form forms (nreverse (mapcar #'reverse clauses)))
      (if (or (null clauses)
              (and (name-among-p (clause-word form) *loop-clause-words*)
                   (clause-may-end-p (first clauses))))
          (push (list form) clauses)
          (push form (first clauses))))))

(defun clause-may-end-p (reversed-clause)
  "True if the clause whose pieces so far are REVERSED-CLAUSE does not plainly need another."
  (let ((word (clause-word (first reversed-clause))))
    (if (rest reversed-clause)
        (not (name-among-p word '("=" "into" "from" "to" "below" "in" "on" "then" "by")))
        (name-among-p word '("and" "else" "end")))))

(defun line-column (piece nest)
  "Returns the column of the first clause of the loop NEST on the line of its part PIECE."
  (piece-column (find (piece-line piece) (rest (piece-forms (nest-piece nest))) :key #'piece-line)))

(defun open-conditionals (clauses)
  "Returns the words such as WHEN that an ELSE or an END after CLAUSES could belong to, innermost
first."
  (let ((open '())
        (previous nil))
    (dolist (clause clauses open)
      (let ((word (clause-word (first clause))))
        (cond ((equal word "end") (pop open))
              ((equal word "else")
               (setq open (member-if-not #'else-word-p open))
               (pop open)
               (push (first clause) open))
              ((not (or (equal word "and")
                        (name-among-p previous (list* "and" "else" *loop-conditionals*))))
               (setq open '())))
        (when (name-among-p word *loop-conditionals*)
          (push (first clause) open))
        (setq previous word)))))

(defun else-word-p (piece)
  "True if PIECE is the word ELSE."
  (equal (clause-word piece) "else"))

(defun clause-column (word clauses nest)
  "Returns the column of a clause that starts with WORD, after CLAUSES in the loop NEST."
  (let* ((latest (first (first (last clauses))))
         (open (open-conditionals clauses))
         (owner (if (equal word "else") (find-if-not #'else-word-p open) (first open))))
    (cond ((name-among-p (clause-word latest) (cons "else" *loop-conditionals*))
           (+ (line-column latest nest) 2))
          ((and owner (name-among-p word '("else" "end"))) (line-column owner nest))
          ((and owner (equal word "and")) (+ (line-column owner nest) 2))
          ((equal (clause-word latest) "and") (line-column latest nest))
          (t (piece-column (first (first clauses)))))))

(defun continuation-column (clause nest)
  "Returns the column of what goes on with CLAUSE, the latest in the loop NEST."
  (cond ((not (name-among-p (clause-word (first clause)) *loop-body-words*))
         (+ (line-column (first clause) nest) 2))
        ((rest clause) (piece-column (second clause)))
        ((= (piece-line (first clause)) (piece-line (nest-piece nest))) (+ (nest-column nest) 2))
        (t (+ (line-column (first clause) nest) 3))))

(defun loop-part-column (nest part)
  "Returns the column of PART, the next in the loop NEST."
  (let ((forms (rest (reverse (nest-before nest)))))
    (cond ((null forms) (+ (nest-column nest) 2))
          ((not (name-of (first forms))) (piece-column (first forms)))
          ((name-among-p (clause-word part) *loop-clause-words*)
           (clause-column (clause-word part) (split-clauses forms) nest))
          (t (continuation-column (first (last (split-clauses forms))) nest)))))
