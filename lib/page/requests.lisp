;;;; What the site asks of tilelisp, apart from the REPL. src/web/lisp/requests.ts has the types.
;;;;
;;;; A request is a JSON object that is typed as an entry, and the next prompt is its answer. So
;;;; nothing that a user's program prints can be taken for one.

(defun null-for-nil (datum)
  "Returns DATUM, or JSON's null in place of NIL."
  (or datum :null))

;;; Editing. None of this runs anything of the user's.

(defun shift-json (shift)
  "Returns SHIFT for the page, which counts lines from 1."
  (json-object "line" (1+ (shift-line shift))
               "blanks" (- (shift-end shift) (shift-start shift))
               "column" (shift-column shift)))

(defun form-near (index text)
  "Returns the top-level piece of TEXT that has INDEX, or else the last one before it, or NIL."
  (find-if (lambda (piece) (and (<= (piece-start piece) index) (not (comment-piece-p piece))))
           (scan-pieces text)
           :from-end t))

(defun form-json (before after)
  "Returns the text and the first line of the form that is nearest a cursor between two texts."
  (let* ((text (concatenate 'string before after))
         (form (form-near (length before) text)))
    (if form
        (json-object "text" (piece-text form text)
                     "line" (1+ (line-at (piece-start form) (line-starts text))))
        :null)))

(defun defined-solver (text)
  "Returns the name of the first solver that TEXT defines for CHECK-SOLVER to try, or NIL."
  (loop for piece in (scan-pieces text)
        for name = (second (piece-forms piece))
        thereis (and name
                     (equalp (piece-operator piece text) "defun")
                     (find (piece-text name text) '("ida*" "astar") :test #'string-equal))))

;;; Findings

(defun position-json (position)
  "Returns the line and the column of POSITION. With none, it is the start of the text."
  (json-object "line" (if position (position-line position) 1)
               "column" (if position (position-column position) 1)))

(defun replacement-json (replacement)
  "Returns REPLACEMENT for the page."
  (json-object "start" (position-json (replacement-start replacement))
               "end" (position-json (replacement-end replacement))
               "text" (replacement-text replacement)))

(defun finding-json (finding)
  "Returns FINDING for the page."
  (let ((replacement (finding-replacement finding)))
    (json-object "severity" (string-downcase (finding-severity finding))
                 "start" (position-json (finding-start finding))
                 "end" (position-json (finding-end finding))
                 "message" (finding-message finding)
                 "hint" (null-for-nil (finding-hint finding))
                 "replacement" (if replacement (replacement-json replacement) :null))))

(defun findings-within (file)
  "Returns the findings of a protected check that lie in FILE itself, and not in one that it loads."
  (remove-if-not (lambda (finding) (member (finding-file finding) (list file nil) :test #'equal))
                 (check-protected (lambda () (check-sources (list (pathname file)))))))

;;; Serving

(defun mark-json (mark)
  "Returns a MARK of TEST-IN-THIS-PROCESS for the page."
  (json-object "line" (car mark) "verdict" (string-downcase (cdr mark))))

(defun answer-page (request)
  "Returns the answer to the page's REQUEST. Both are JSON data."
  (flet ((field (key) (json-field request key)))
    (ecase (keyword-named (string-upcase (field "ask")))
      (:finished (json-boolean (finished-text-p (field "text"))))
      (:indentation (null-for-nil (next-line-indentation (field "text"))))
      (:shifts (mapcar #'shift-json (indentation-shifts (field "text")
                                                        :first-line (1- (field "first"))
                                                        :last-line (1- (field "last")))))
      (:completions (symbol-completions (field "prefix")))
      (:form (form-json (field "before") (field "after")))
      (:solver (null-for-nil (defined-solver (field "text"))))
      (:shuffle (random-board (field "size") :moves (field "moves")))
      (:solution (ida* (field "board")))
      (:findings (mapcar #'finding-json (findings-within (field "file"))))
      (:test (mapcar #'mark-json (test-in-this-process (field "file")))))))

(defun announce-browser ()
  "Lets a program tell by #+browser that it runs in the site."
  (pushnew :browser *features*)
  (values))

(defun serve-page ()
  "Answers requests until the page ends this process."
  (announce-browser)
  (loop for answer = "" then (json-text (answer-page (parse-json request)))
        for request = (progn (finish-output) (edit-entry answer))))
