;;;; Indenting text, for `tilelisp indent`, the REPL, the language server and the browser.
;;;;
;;;; One walk goes through the pieces of the text in order. Where a piece starts a line, the list
;;;; around it and the pieces before it decide that line's indentation. Those all lie on earlier
;;;; lines, whose own indentation is settled by then, so their columns are known.

(defconstant +tab-width+ 8)

(defstruct (page (:copier nil))
  "A text that is being indented."
  text
  starts                                ; as from LINE-STARTS
  indents                               ; for each line, its new indentation, or NIL if it stays
  first-line last-line                  ; the lines that may move, both included
  margin                                ; the column at which the first line starts, after a prompt
  macros)                               ; as from MACROS-IN-TEXT

(defvar *page*)

;;; Columns

(defun indenting-blank-p (character)
  "True if CHARACTER is white space that may be part of a line's indentation."
  (and (white-character-p character)
       (or (char= character #\Tab) (char<= #\Space character (code-char #x3000)))))

(defun indentation-end (text start)
  "Returns the index in TEXT after the blanks that begin at START."
  (or (position-if-not #'indenting-blank-p text :start start) (length text)))

(defun column-after (text start end column &optional (tab-width +tab-width+))
  "Returns the column that is reached by showing TEXT from START to END, beginning at COLUMN."
  (loop for index from start below end
        for character = (char text index)
        do (incf column (if (char= character #\Tab)
                            (- tab-width (mod column tab-width))
                            (character-width character))))
  column)

(defun piece-line (piece)
  "Returns the number of the line on which PIECE starts."
  (line-at (piece-start piece) (page-starts *page*)))

(defun piece-column (piece)
  "Returns the column at which PIECE starts, now that its line has been indented."
  (let* ((text (page-text *page*))
         (line (piece-line piece))
         (start (aref (page-starts *page*) line))
         (indent (aref (page-indents *page*) line)))
    (if indent
        (column-after text (indentation-end text start) (piece-start piece) indent)
        (column-after text start (piece-start piece) (if (zerop line) (page-margin *page*) 0)))))

(defun name-of (piece)
  "Returns the PIECE-NAME of PIECE, which is on the page."
  (piece-name piece (page-text *page*)))

(defun piece-starts-with-p (prefix piece)
  "True if PIECE, which is on the page, starts with the string PREFIX."
  (and piece (text-at-p prefix (page-text *page*) (piece-start piece))))

;;; Where a part of a list goes

(defstruct (nest (:copier nil))
  "A list that the walk is within."
  piece
  shape                                 ; NIL for a form, :QUOTED, or a shape that a slot names
  layout                                ; NIL if its parts line up as in a call
  (before '())                          ; the forms that the walk has passed in it, the latest first
  (count 0))                            ; how many those are

(defun nest-column (nest)
  "Returns the column of the parenthesis that opens NEST."
  (piece-column (nest-piece nest)))

(defun latest-line-arguments (nest)
  "Returns the forms of NEST that start on the same line as the latest one, in order. The very first
form of NEST is left out."
  (let ((line (piece-line (first (nest-before nest)))))
    (reverse (loop for (form . earlier) on (nest-before nest)
                   while (and earlier (= (piece-line form) line))
                   collect form))))

(defun aligned-column (nest)
  "Returns the column of the next part of NEST, if it is to line up with those before it."
  (piece-column (or (first (latest-line-arguments nest)) (first (nest-before nest)))))

(defun argument-column (nest part)
  "Returns the column of PART, the next argument of the call NEST. Keywords line up."
  (let ((keyword (and (piece-starts-with-p ":" part)
                      (find-if (lambda (form) (piece-starts-with-p ":" form))
                               (latest-line-arguments nest)))))
    (if keyword (piece-column keyword) (aligned-column nest))))

(defun parameter-column (nest part)
  "Returns the column of PART, the next in the lambda list NEST. What follows a word such as &KEY
goes two columns to the right of it."
  (let ((marker (find-if (lambda (form) (piece-starts-with-p "&" form)) (nest-before nest))))
    (if (and marker (not (piece-starts-with-p "&" part)))
        (+ (piece-column marker) 2)
        (1+ (nest-column nest)))))

(defun slot-column (nest part)
  "Returns the column that the layout of NEST gives to PART, its next."
  (let* ((layout (nest-layout nest))
         (place (slot-place (layout-slot layout (nest-count nest)))))
    (case place
      ((nil) (aligned-column nest))
      (:body (if (= (nest-count nest) (length layout))
                 (+ (nest-column nest) 2)
                 (aligned-column nest)))
      (:statement (+ (nest-column nest) (if (name-of part) 1 3)))
      (t (+ (nest-column nest) place)))))

(defun part-column (nest part)
  "Returns the column of PART, the next in NEST. PART is NIL for the closing parenthesis, and NEST
is NIL at top level."
  (cond ((null nest) 0)
        ((or (null (nest-before nest)) (eq (nest-shape nest) :quoted)
             (assoc (nest-shape nest) *element-shapes*))
         (1+ (nest-column nest)))
        ((eq (nest-shape nest) :parameters) (parameter-column nest part))
        ((eq (nest-layout nest) :loop) (loop-part-column nest part))
        ((nest-layout nest) (slot-column nest part))
        (t (argument-column nest part))))

;;; The walk

(defun list-layout (list shape)
  "Returns the layout of the piece LIST, which has SHAPE; or :LOOP; or NIL for that of a call."
  (let ((name (piece-operator list (page-text *page*))))
    (cond ((eq shape :quoted) nil)
          ((rest (assoc shape *shape-layouts*)))
          ((equal name "loop") :loop)
          (name (operator-layout name list (page-macros *page*))))))

(defun next-part-shape (nest)
  "Returns the shape that NEST gives to its next part."
  (cond ((null nest) nil)
        ((eq (nest-shape nest) :quoted) :quoted)
        ((cdr (assoc (nest-shape nest) *element-shapes*)))
        ((and (consp (nest-layout nest)) (plusp (nest-count nest)))
         (slot-shape (layout-slot (nest-layout nest) (nest-count nest))))))

(defun settle-line (index column-function)
  "If INDEX starts a line that may move, indents that by what COLUMN-FUNCTION returns."
  (let ((line (line-at index (page-starts *page*))))
    (when (and (<= (page-first-line *page*) line (page-last-line *page*))
               (= index (indentation-end (page-text *page*) (aref (page-starts *page*) line))))
      (setf (aref (page-indents *page*) line) (funcall column-function)))))

(defun comment-column (comment previous nest next)
  "Returns the column of COMMENT, which comes in NEST after the piece PREVIOUS and before the form
NEXT. Returns NIL if it is to stay where it is."
  (cond ((piece-starts-with-p ";;;" comment) nil)
        ((piece-starts-with-p ";;" comment) (part-column nest next))
        ((and previous (eq (piece-kind previous) :comment) (not (piece-starts-with-p ";;" previous))
              (= (piece-line previous) (1- (piece-line comment))))
         (piece-column previous))
        (t (part-column nest next))))

(defun indent-parts (parts nest)
  "Indents PARTS, which are those of NEST, or those of the top level if it is NIL."
  (loop for previous = nil then part
        for (part . later) on parts
        do (cond ((eq (piece-kind part) :comment)
                  (settle-line (piece-start part)
                               (lambda ()
                                 (comment-column part previous nest
                                                 (find-if-not #'comment-piece-p later)))))
                 ((eq (piece-kind part) :block-comment))
                 (t (indent-form part nest (next-part-shape nest))
                    (when nest
                      (push part (nest-before nest))
                      (incf (nest-count nest)))))))

(defun lambda-list-piece-p (list)
  "True if the piece LIST has a word such as &KEY, and so is a lambda list wherever it stands."
  (some (lambda (part) (piece-starts-with-p "&" part)) (piece-parts list)))

(defun indent-list (list given-shape)
  "Indents the lines within LIST, to which its place gives GIVEN-SHAPE."
  (let* ((shape (or given-shape (and (lambda-list-piece-p list) :parameters)))
         (nest (make-nest :piece list :shape shape :layout (list-layout list shape)))
         (closer (1- (piece-end list))))
    (indent-parts (piece-parts list) nest)
    (when (and (not (piece-unfinished list)) (char= (char (page-text *page*) closer) #\)))
      (settle-line closer (lambda () (part-column nest nil))))))

(defun prefixed-shape (piece shape)
  "Returns the shape of a list that follows a prefix such as a quote. PIECE is the two together,
and has SHAPE."
  (cond ((or (piece-starts-with-p "'" piece) (piece-starts-with-p "#(" piece)) :quoted)
        ((some (lambda (prefix) (piece-starts-with-p prefix piece)) '("," "#'" "#.")) nil)
        (t shape)))

(defun indent-form (piece nest shape)
  "Indents PIECE, the next part of NEST, and the lines within it. NEST gives it SHAPE."
  (settle-line (piece-start piece) (lambda () (part-column nest piece)))
  (if (list-piece-p piece)
      (indent-list piece shape)
      (dolist (part (piece-parts piece))
        (indent-form part nest (prefixed-shape piece shape)))))

(defun line-indentations (text &key macros (first-line 0) last-line (margin 0))
  "Returns a vector with the indentation that each line of TEXT should have, or NIL for a line that
is to stay as it is. Only those from FIRST-LINE to LAST-LINE, counted from 0, may move. MACROS, as
from MACROS-IN-TEXT, add to those of TEXT itself. MARGIN is the width of a prompt before the text."
  (let* ((pieces (scan-pieces text))
         (starts (line-starts text))
         (*page* (make-page :text text :starts starts :margin margin
                            :indents (make-array (length starts) :initial-element nil)
                            :first-line first-line :last-line (or last-line (length starts))
                            :macros (append (macros-in-text text pieces) macros))))
    (indent-parts pieces nil)
    (page-indents *page*)))

;;; Ways in

(defun next-line-indentation (text &key macros (margin 0))
  "Returns the indentation for what is about to be typed after TEXT, which ends with a line break
and perhaps blanks. Returns NIL within a string or a block comment."
  (let ((line (1- (length (line-starts text)))))
    (aref (line-indentations (concatenate 'string text "()")
                             :macros macros :margin margin :first-line line)
          line)))

(defun last-sure-line (text)
  "Returns NIL, unless TEXT ends within a string. A quotation mark is then missing somewhere, and
what looks like code may be a string's contents. So returns the line of the first that may be."
  (let* ((pieces (scan-pieces text))
         (last (piece-at (length text) pieces))
         (starts (line-starts text)))
    (when (and last (eq (piece-kind last) :string))
      (map-pieces (lambda (piece)
                    (let ((line (line-at (piece-start piece) starts)))
                      (when (and (eq (piece-kind piece) :string)
                                 (< line (line-at (piece-end piece) starts)))
                        (return-from last-sure-line line))))
                  pieces))))

(defstruct (shift (:copier nil))
  "A change to the indentation of a line, whose blanks from START to END become COLUMN spaces."
  line start end column)

(defun indentation-shifts (text &key macros (first-line 0) last-line)
  "Returns the shifts that indent TEXT, in order. The arguments are as for LINE-INDENTATIONS."
  (loop with sure = (last-sure-line text)
        for column across (line-indentations text :macros macros :first-line first-line
                                                  :last-line last-line)
        for start across (line-starts text)
        for end = (indentation-end text start)
        for line from 0 to (or sure (length text))
        when (and column (or (/= (- end start) column)
                             (find #\Space text :start start :end end :test #'char/=)))
          collect (make-shift :line line :start start :end end :column column)))

(defun indent-text (text &key macros)
  "Returns TEXT indented. Nothing changes but the blanks that begin its lines."
  (with-output-to-string (out)
    (let ((copied 0))
      (dolist (shift (indentation-shifts text :macros macros))
        (write-string text out :start copied :end (shift-start shift))
        (loop repeat (shift-column shift) do (write-char #\Space out))
        (setq copied (shift-end shift)))
      (write-string text out :start copied))))
