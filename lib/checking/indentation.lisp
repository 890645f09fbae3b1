;;;; Warnings of indentation that says one thing while the parentheses say another.
;;;;
;;;; A form that starts a line has two parents. By the parentheses, it is the list around it. By the
;;;; indentation, it is the innermost list that opens further left, among those that are open there
;;;; or have only just been closed. We call that its HOST. In tidy code the two are the same.
;;;;
;;;; They differ in untidy code as well, which must not be blamed. So a difference counts only if
;;;; the indentation makes sense as it stands: the form is just where a part of its host would be,
;;;; and no list would have too few or too many parts. If any line of a definition is out of place
;;;; without making sense, its indentation says nothing, and all of it is left alone. So is a whole
;;;; file in which that is common.

(defvar *source* nil "The source whose indentation is being looked at.")
(defvar *tab-width* +tab-width+ "How wide its author is supposed to see a tab.")

(defstruct (misfit (:copier nil))
  "A form that starts a line, and is indented as if it were in another list than it is."
  piece
  previous                              ; the form before it in its list, if any
  host                                  ; the list that it seems to be in, or NIL for the top level
  deeperp)                              ; true if the host is PREVIOUS, or lies within that

;;; Lines and lists

(defun line-of (index)
  "Returns the number of the line that has INDEX, from 1."
  (1+ (line-at index (source-starts *source*))))

(defun column-of (piece)
  "Returns the column in which PIECE is seen to start."
  (let* ((start (piece-start piece))
         (line-start (line-start *source* (line-of start))))
    (column-after (source-text *source*) line-start start 0 *tab-width*)))

(defun starts-line-p (index)
  "True if only blanks come before INDEX on its line."
  (= index (indentation-end (source-text *source*) (line-start *source* (line-of index)))))

(defun open-lists (piece)
  "Returns the lists around PIECE, the innermost first."
  (remove-if-not #'list-piece-p (outer-pieces piece)))

(defun closed-lists (piece)
  "Returns the lists that end where PIECE does, the innermost first."
  (let ((last (first (last (piece-forms piece)))))
    (cond ((not (list-piece-p piece)) (and last (closed-lists last)))
          ;; Whoever gives a ) a line of its own has said where the list ends.
          ((starts-line-p (1- (piece-end piece))) '())
          (t (append (and last (closed-lists last)) (list piece))))))

(defun find-host (piece previous)
  "Returns the host of PIECE, which starts a line after the form PREVIOUS, or after none if NIL."
  (let ((column (column-of piece))
        (open (open-lists piece))
        (closed (and previous (closed-lists previous))))
    (flet ((further-left-p (list) (< (column-of list) column)))
      (if (and open (not (further-left-p (first open))))
          (find-if #'further-left-p open)
          (loop with host = (first open)
                for list in (reverse closed)
                while (further-left-p list)
                do (setq host list)
                finally (return host))))))

(defun find-misfit (piece previous)
  "Returns a misfit if PIECE, which starts a line after the form PREVIOUS, is one."
  (let ((open (open-lists piece))
        (host (find-host piece previous)))
    (and (not (eq host (first open)))
         (make-misfit :piece piece :previous previous :host host
                      :deeperp (and host (not (member host open)))))))

(defun misfits-among (forms)
  "Returns the misfits among FORMS, which follow one another, and within them, in order."
  (loop for previous = nil then form
        for form in forms
        when (and (if (piece-parent form) (list-piece-p (piece-parent form)) previous)
                  (starts-line-p (piece-start form))
                  (find-misfit form previous))
          collect it
        nconc (misfits-among (piece-forms form))))

;;; Whether the indentation makes sense

(defun list-operator (list)
  "Returns the name with which the piece LIST starts, or NIL."
  (piece-operator list (source-text *source*)))

(defun operator-among-p (list names)
  "True if LIST, a piece or NIL, starts with one of the strings NAMES."
  (and list (name-among-p (list-operator list) names)))

(defun earlier-forms (list piece)
  "Returns the forms of LIST that start before PIECE."
  (remove (piece-start piece) (piece-forms list) :key #'piece-start :test #'<=))

(defun in-place-p (piece host)
  "True if PIECE is in a column where a part of the list HOST would be."
  (let* ((column (column-of piece))
         (operator (and host (list-operator host)))
         (earlier (and host (earlier-forms host piece)))
         (models (cond ((operator-among-p host '("let" "let*" "flet" "labels" "lambda"))
                        (cddr earlier))
                       ((operator-among-p host '("defun" "defmacro")) (cdddr earlier))
                       (operator (rest earlier))
                       (t earlier))))
    (cond ((null host) (= column (column-of (first (last (open-lists piece))))))
          ((find column models :key #'column-of))
          ((null operator) nil)
          ((or (equal operator "loop") (operator-layout operator host '()))
           (member (- column (column-of host)) '(2 4)))
          ((null (rest earlier)) (member (- column (column-of host)) '(1 2))))))

(defparameter *fewest-arguments*
  '((1 cond progn loop and or)
    (2 if when unless let let* flet labels lambda dolist dotimes do do* case ecase with-open-file
     with-output-to-string eval-when locally handler-case setf setq push defparameter defconstant)
    (3 defun defmacro defmethod multiple-value-bind destructuring-bind with-slots))
  "A number, and the macros and special operators that nobody writes with fewer arguments.")

(defparameter *clause-holders* '("cond" "case" "ecase" "typecase" "etypecase"))

(defun list-role (list)
  "Returns what the piece LIST is to the form around it: a :CLAUSE, a local :FUNCTION, the :HEAD
that binds names or a :BINDING within that, or else a :FORM."
  (destructuring-bind (&optional outer outermost &rest others) (open-lists list)
    (declare (ignore others))
    (flet ((head-p (inner outer)
             (and outer (list-operator outer)
                  (eq inner (find-if #'list-piece-p (piece-forms outer)))
                  (operator-among-p outer '("let" "let*" "flet" "labels" "macrolet" "do" "do*"
                                            "dolist" "dotimes" "defun" "defmacro" "defmethod"
                                            "lambda" "multiple-value-bind")))))
      (cond ((and (operator-among-p outer *clause-holders*)
                  (or (operator-among-p outer '("cond")) (rest (earlier-forms outer list))))
             :clause)
            ((head-p list outer) :head)
            ((not (head-p outer outermost)) :form)
            ((operator-among-p outermost '("flet" "labels" "macrolet")) :function)
            (t :binding)))))

(defun suits-form-p (count list)
  "True unless the operator of the piece LIST is unlikely to be given COUNT arguments."
  (let* ((operator (list-operator list))
         (name (and operator (find-symbol (string-upcase operator))))
         (fewest (first (find name *fewest-arguments* :key #'rest :test #'member))))
    (cond (fewest (and (>= count fewest) (not (and (eq name 'if) (> count 3)))))
          ((and name (names-function-p name))
           (not (arguments-fault name (cons name (make-list count :initial-element 'argument)))))
          (t (or (null operator) (plusp count))))))

(defun suits-list-p (count list)
  "True unless the piece LIST is unlikely to have COUNT parts."
  (ecase (list-role list)
    (:clause (>= count 2))
    (:function (>= count 3))
    (:binding (<= count 3))
    (:head t)
    (:form (suits-form-p (1- count) list))))

(defun suits-host-p (piece host)
  "True unless PIECE is of a shape that has no business in HOST, which is NIL for the top level."
  (cond ((null host) (list-piece-p piece))
        ((and (list-piece-p piece) (eq (list-role piece) :clause) (not (list-operator piece)))
         (or (operator-among-p host *clause-holders*)
             (not (or (list-operator host) (eq (list-role host) :clause)))))
        ((and (eq (list-role host) :head)
              (operator-among-p (first (open-lists host)) '("flet" "labels")))
         (some #'list-piece-p (piece-forms piece)))
        (t t)))

(defun one-column-short-p (piece list)
  "True if PIECE is one column to the left of an earlier argument that starts a line in LIST."
  (and (list-operator list)
       (eq (list-role list) :form)
       (find-if (lambda (form)
                  (and (starts-line-p (piece-start form))
                       (= (column-of form) (1+ (column-of piece)))))
                (earlier-forms list piece))))

(defun sensible-p (misfit)
  "True if the code would make sense with MISFIT where its indentation puts it."
  (let* ((piece (misfit-piece misfit))
         (host (misfit-host misfit))
         (list (piece-parent piece))
         (forms (if list (piece-forms list) (list piece)))
         (later (member piece forms)))
    (and (misfit-previous misfit)
         (in-place-p piece host)
         (suits-host-p piece host)
         (if (misfit-deeperp misfit)
             (let ((moved (loop for form in later
                                while (> (column-of form) (column-of host))
                                count t)))
               (and (or (null list) (suits-list-p (- (length forms) moved) list))
                    (suits-list-p (+ (length (piece-forms host)) moved) host)))
             (and (not (one-column-short-p piece list))
                  (not (and host (eq (list-role host) :binding) (rest later)))
                  (suits-list-p (- (length forms) (length later)) list))))))

(defun harmless-misfit-p (misfit)
  "True if MISFIT means the same in either place: a word that ends a LET, or the body round it."
  (let* ((piece (misfit-piece misfit))
         (list (piece-parent piece)))
    (and list
         (eq (piece-kind piece) :token)
         (eq piece (first (last (piece-forms list))))
         (operator-among-p (if (misfit-deeperp misfit) (misfit-host misfit) list)
                           '("let" "let*")))))

(defun follows-misfit-p (misfit other)
  "True if MISFIT is only a consequence of the earlier OTHER: it is in the same list, and host."
  (and (eq (piece-parent (misfit-piece misfit)) (piece-parent (misfit-piece other)))
       (eq (misfit-host misfit) (misfit-host other))))

(defun indented-p (forms)
  "True if any line of FORMS, or of the forms within them, is indented at all."
  (some (lambda (form)
          (or (and (starts-line-p (piece-start form)) (plusp (column-of form)))
              (indented-p (piece-forms form))))
        forms))

(defun judge-indentation (forms)
  "Returns the first misfit in the top-level FORMS if their indentation is misleading. Otherwise
returns :TIDY or :UNTIDY."
  (let ((misfits (remove-duplicates (misfits-among forms) :test #'follows-misfit-p :from-end t)))
    (cond ((null misfits) :tidy)
          ;; The author's tabs may be narrower than ours.
          ((notevery (lambda (*tab-width*) (misfits-among forms)) '(4 2)) :untidy)
          ((not (and (indented-p forms) (every #'sensible-p misfits))) :untidy)
          (t (or (find-if-not #'harmless-misfit-p misfits) :tidy)))))

(defun believable-p (verdicts)
  "True if VERDICTS, on the definitions of a file, show an author who indents with care: at most
one in ten is untidy, or a single one."
  (<= (count :untidy verdicts) (max 1 (floor (length verdicts) 10))))

;;; Warnings

(defun list-label (list)
  "Returns a few words that tell the piece LIST from others."
  (format nil "the ~a at line ~d"
          (if (list-operator list)
              (format nil "(~a ...)" (harmless-line (list-operator list) 40))
              "list")
          (line-of (piece-start list))))

(defun misfit-warning (misfit)
  "Returns the warning for MISFIT."
  (let ((piece (misfit-piece misfit))
        (line (line-of (1- (piece-end (misfit-previous misfit))))))
    (flet ((worded (control list hint)
             (code-warning 'code-style-warning control (list (list-label list))
                           :position (source-position-at *source* (piece-start piece))
                           :hint (format nil hint line))))
      (if (misfit-deeperp misfit)
          (worded "this is indented as a part of ~a, but that has ended" (misfit-host misfit)
                  "line ~d may end with a ) too many; if not, indent this line less")
          (worded "this is indented as if ~a had ended, but is a part of it" (piece-parent piece)
                  "line ~d may lack a ) at its end; if not, indent this line more")))))

(defun top-level-groups (forms)
  "Returns the top-level FORMS in lists, each with the indented forms that follow it."
  (loop while forms
        collect (cons (pop forms)
                      (loop while (and forms (plusp (column-of (first forms))))
                            collect (pop forms)))))

(defun check-indentation (source)
  "Warns of each definition in SOURCE whose indentation is misleading."
  (let* ((*source* source)
         (forms (remove-if (lambda (piece)
                             (or (comment-piece-p piece)
                                 (piece-unfinished piece)
                                 (eq (piece-kind piece) :stray)))
                           (text-pieces (source-text source))))
         (verdicts (mapcar #'judge-indentation (top-level-groups forms))))
    (when (believable-p verdicts)
      (dolist (misfit (remove-if-not #'misfit-p verdicts))
        (warn-here (misfit-warning misfit))))))
