;;;; Boards in JSON, which Jansson parses. A file may be one document, or have one on each line.

;;; Rule: JSON

(defun json-start-p (line)
  "True if LINE may start a JSON object, or an array of more than plain numbers. A line such as
[3, 4, 5] is left to the other rules, since it may be one row of a grid."
  (let ((start (position-if-not #'white-character-p line)))
    (and start
         (find (char line start) "{[")
         (member (find-if-not #'white-character-p line :start (1+ start)) '(nil #\" #\{ #\[)))))

(defun bracket-balance (line)
  "Returns how many more brackets and braces LINE opens than it closes, outside its strings."
  (let ((balance 0) (quoted nil) (escaped nil))
    (loop for character across line
          do (cond (escaped (setf escaped nil))
                   ((char= character #\") (setf quoted (not quoted)))
                   (quoted (setf escaped (char= character #\\)))
                   ((find character "{[") (incf balance))
                   ((find character "}]") (decf balance))))
    balance))

(defun take-json (reader text)
  "Returns the datum that starts with the line TEXT, and takes the rest of its lines from READER.
If they are not JSON after all, as MATLAB's and Python's arrays may not be, it leaves them there and
returns :NONE."
  (let ((more (loop with balance = (bracket-balance text)
                    for line = (and (plusp balance) (take-line reader))
                    while line
                    do (incf balance (bracket-balance line))
                    collect line)))
    (handler-case (parse-json (join-text (cons text more) #\Newline))
      (malformed-text ()
        (setf (reader-not-json-until reader) (reader-line reader))
        (put-back-lines reader more)
        :none))))

;;; Arrays and strings

(defun json-scalar-text (datum)
  "Returns the text of DATUM, without quotes if it is a string."
  (if (stringp datum) datum (json-text datum)))

(defun json-tile-p (datum)
  "True if DATUM can only be meant as one cell, and not as a packed row or a board."
  (and (atom datum)
       (or (keywordp datum)
           (floatp datum)
           (< (length (json-scalar-text datum)) (length "102")))))

(defun json-row-p (array)
  "True if ARRAY is one row. Either most of its elements are plainly tiles, or it has too many
numbers for them to be packed rows, and none is too large for a tile."
  (or (> (* 2 (count-if #'json-tile-p array)) (length array))
      (and (> (length array) (isqrt +fifteen-puzzle-cells+))
           (every (lambda (element) (and (integerp element) (< element (expt +longest-side+ 2))))
                  array))))

(defun json-grids (datum)
  "Returns a list of rows for each board that DATUM, which has no object in it, is meant to hold."
  (cond ((null datum) '())
        ((atom datum) (let ((rows (text-rows (json-scalar-text datum))))
                        (and rows (list rows))))
        ((json-row-p datum)
         (let ((row (without-outer-words (loop for element in datum
                                               collect (word-cell (json-scalar-text element))))))
           (and row (list (list row)))))
        (t (let ((grids (mapcan #'json-grids (remove-if #'json-tile-p datum))))
             (if (and grids (notany #'rest grids))
                 (separate-grids (mapcar #'first grids))
                 grids)))))

;;; Objects

(defun holds-object-p (datum)
  "True if DATUM is an object, or an array with one somewhere inside."
  (and (consp datum) (or (json-object-p datum) (some #'holds-object-p datum))))

(defun json-goal (object line)
  "Returns the entry for the goal that OBJECT gives under a goal's label, or NIL."
  (let ((value (cdr (find-if #'goal-label-p (json-members object) :key #'car))))
    (cond ((or (null value) (eq value :null)) nil)
          ((holds-object-p value) (first (json-entries value line :any)))
          (t (goal-entry line (first (json-grids value)) (if (stringp value) value ""))))))

(defun plain-board-key-p (key)
  "True if KEY is just one of the *BOARD-NAMES*, in the singular or the plural."
  (flet ((singular (word) (string-right-trim "sS" word)))
    (member (singular key) *board-names* :key #'singular :test #'string-equal)))

(defun key-claim (key beside-board-key)
  "Returns how surely the value of KEY is meant as a board: see WANTED-GRID-P."
  (cond ((plain-board-key-p key) :sure)
        ((and beside-board-key (not (board-name-p key))) :beside)
        (t :any)))

(defun wanted-grid-p (rows claim)
  "True if ROWS are to get an answer. Under a key such as board, whose CLAIM is :SURE, all do. Under
:ANY other, those do that are a board or are long enough for one. :BESIDE a board's key, where lists
of moves are found, they must be both."
  (let ((long (whole-row-p (board-elements rows))))
    (ecase claim
      (:sure t)
      (:any (or long (rows-board rows)))
      (:beside (and long (rows-board rows))))))

(defun object-entries (object line)
  "Returns the entries for the boards in OBJECT, each with any goal that OBJECT gives. If it has
only a goal, that is the entry."
  (let ((goal (json-goal object line))
        (entries (loop with has-board-key = (find-if #'board-name-p (json-members object)
                                                     :key #'car)
                       for (key . value) in (json-members object)
                       unless (goal-label-p key)
                         append (json-entries value line (key-claim key has-board-key)))))
    (when goal
      (setf (entry-label goal) :goal))
    (dolist (entry entries)
      (setf (entry-goal entry) (or (entry-goal entry) goal)))
    (or entries (and goal (list goal)))))

(defun list-of-boards-p (datum)
  "True if DATUM is an array with several boards in it, so that each element is meant as one."
  (and (consp datum) (rest (json-grids datum))))

(defun json-entries (datum line claim)
  "Returns the finished entries for the boards in DATUM, which starts at LINE."
  (cond ((json-object-p datum) (object-entries datum line))
        ((holds-object-p datum)
         (loop for element in datum append (json-entries element line :any)))
        ((and (eq claim :sure) (list-of-boards-p datum))
         (loop for element in datum append (json-entries element line :sure)))
        ((and (eq claim :sure) datum (not (realp datum)) (null (json-grids datum)))
         (list (faulty-entry line (format nil "no board in ~a" (abridge (json-text datum) 60)))))
        ((and (realp datum) (or (json-tile-p datum) (not (eq claim :sure))) ; a size or an id
              (not (board-word-p (json-scalar-text datum))))
         '())
        (t (loop for rows in (json-grids datum)
                 when (wanted-grid-p rows claim)
                   collect (finished-entry line :other rows)))))

(defun with-faults-numbered (entries)
  "Returns the ENTRIES of one document. They share a line, so a fault says which board it is in."
  (loop for entry in entries
        for number from 1
        when (and (entry-fault entry) (rest entries))
          do (setf (entry-fault entry)
                   (format nil "in board ~d of this JSON, ~a" number (entry-fault entry))))
  entries)

(defun document-entries (reader datum line)
  "Returns the entries for the JSON document DATUM, which READER found at LINE. A flat array is left
unfinished, since it may be one row of a grid."
  (let ((label (shiftf (reader-label reader) nil)))
    (if (and (consp datum) (not (holds-object-p datum)) (json-row-p datum))
        (loop for rows in (json-grids datum) collect (make-entry line label rows))
        (let ((entries (with-faults-numbered (json-entries datum line :sure))))
          (when (eq label :goal)
            (dolist (entry entries)
              (setf (entry-label entry) :goal)))
          entries))))
