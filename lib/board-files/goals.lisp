;;;; Which boards of a file are goals, and whose goals they are.

;;; Rule: Goal labels

(defparameter *goal-words* '("goal" "target" "final" "end"))

(defparameter *label-words*
  '("the" "is" "state" "board" "puzzle" "configuration" "tiles" "position"
    "blankfirst" "blanklast" "spiral"
    "defparameter" "defvar" "setq" "setf" "list" "np" "array" "int" "const" "let" "var")
  "The words that may stand beside one of the *GOAL-WORDS*. With any other, as in Final exam, the
text is only a title.")

(defun letters-of (text)
  "Returns the letters of TEXT in lower case, by which goal_state and *Goal State* are alike."
  (string-downcase (remove-if-not #'alpha-char-p text)))

(defun label-words (text)
  "Returns the words of a goal's label that TEXT is made of, or NIL if it has anything else."
  (loop with letters = (letters-of text)
        for start = 0 then (+ start (length word))
        for word = (find-if (lambda (word) (text-at-p word letters start))
                            (append *goal-words* *label-words*))
        while word
        collect word into words
        finally (return (and (= start (length letters)) words))))

(defun goal-label-p (text)
  "True if TEXT says that the board after it is a goal."
  (and (intersection (label-words text) *goal-words* :test #'string=) t))

(defun named-layout (text)
  "Returns the usual goal whose name is in TEXT, or NIL."
  (find-if (lambda (layout) (search (letters-of (string layout)) (letters-of text)))
           *goal-layouts*))

(defun goal-entry (line rows text)
  "Returns the finished entry for the goal that TEXT names, or else that ROWS are."
  (if (named-layout text)
      (let ((entry (make-entry line :goal '())))
        (setf (entry-board entry) (named-layout text))
        entry)
      (finished-entry line :goal (or rows (list (list text))))))

(defun goal-entry-p (entry)
  "True if ENTRY is labelled as a goal."
  (eq (entry-label entry) :goal))

;;; Rule: Whose goal

(defconstant +most-boards-waiting+ 10000
  "How many boards are held back in case a goal follows them.")

(defun map-boards-with-goals (function reader)
  "Calls FUNCTION with the entry of each board of READER, which has its goal if the file gives one.
If a goal comes first, each is for the boards after it; and otherwise for those before. Those wait
for it, unless they are too many or the next line is slow to come."
  (let ((goal nil)
        (goals-lead nil)                ; true if the first goal came before any board
        (waiting '())
        (waiting-count 0)
        (gave-up nil))                  ; true if boards have gone ahead without their goal
    (labels ((release ()
               (dolist (entry (nreverse waiting))
                 (setf (entry-goal entry) (or (entry-goal entry) goal))
                 (funcall function entry))
               (setf waiting '() waiting-count 0))
             (meet-board (entry)
               (push entry waiting)
               (when (or goals-lead
                         (> (incf waiting-count) +most-boards-waiting+)
                         (not (input-ready-p reader)))
                 (setf gave-up (not goals-lead))
                 (release)))
             (meet-goal (entry)
               (when (shiftf gave-up nil)
                 (funcall function (faulty-entry (entry-line entry)
                                                 "this goal comes too late: put it first")))
               (unless (or goal waiting)
                 (setf goals-lead t))
               (setf goal entry)
               (release)))
      (loop for entry = (next-board reader)
            while entry
            do (if (goal-entry-p entry) (meet-goal entry) (meet-board entry)))
      (release))))

;;; Rule: Pairs

(defun map-pairs (function reader)
  "Calls FUNCTION with every other board of READER, whose goal is the board after it. A board to
which its row of a table, or its JSON object, gives a goal needs no partner."
  (loop for entry = (next-board reader)
        while entry
        do (unless (entry-goal entry)
             (let ((goal (next-board reader)))
               (when (and goal (goal-entry-p entry)) (rotatef entry goal))
               (setf (entry-goal entry) goal)
               (unless goal (setf (entry-fault entry) "this board has no goal after it"))))
           (funcall function entry)))
