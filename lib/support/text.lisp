;;;; String tools for the rest of the library. None of them is public.
;;;;
;;;; This file is portable Common Lisp, so that scripts/check-with-sbcl can use it.

(defun trim-white (string &key (left t))
  "Returns STRING without the white space at its end and, if LEFT, at its start."
  (let ((last (position-if-not #'white-character-p string :from-end t)))
    (cond ((null last) "")
          (left (subseq string (position-if-not #'white-character-p string) (1+ last)))
          (t (subseq string 0 (1+ last))))))

(defun text-at-p (part string &optional (start 0))
  "Returns true if STRING has PART at START."
  (string= part string :start2 start :end2 (min (length string) (+ start (length part)))))

(defun split-text (string separator)
  "Returns the parts of STRING between each character SEPARATOR and the next."
  (loop for start = 0 then (1+ end)
        for end = (position separator string :start start)
        collect (subseq string start end)
        while end))

(defun join-text (strings separator)
  "Returns STRINGS as one, with the character SEPARATOR between them."
  (with-output-to-string (out)
    (loop for (string . more) on strings
          do (write-string string out)
             (when more (write-char separator out)))))

(defun abridge (string limit)
  "Returns STRING, cut short with an ellipsis if it has more than LIMIT characters."
  (if (> (length string) limit)
      (concatenate 'string (subseq string 0 limit) "...")
      string))

(defun steering-character-p (character)
  "True if CHARACTER could steer a terminal, and is neither a line break nor a tab."
  (let ((code (char-code character)))
    (or (and (< code 32) (not (member character '(#\Tab #\Newline)))) ; the control characters
        (<= 127 code 159)               ; Delete, and their second set
        (<= #x2028 code #x202E)         ; Unicode's line ends, and its changes of direction
        (<= #x2066 code #x2069))))      ; more of those

(defun harmless-text (string)
  "Returns a user's STRING with each character that could steer a terminal spelt out, as <U+001B>.
Line breaks and tabs stay."
  (with-output-to-string (out)
    (loop for character across string
          do (if (steering-character-p character)
                 (format out "<U+~4,'0X>" (char-code character))
                 (write-char character out)))))

(defun harmless-line (text &optional (limit 1000))
  "Returns TEXT on one line, abridged to LIMIT, with nothing that could steer a terminal."
  (harmless-text (substitute-if #\Space (lambda (character) (find character '(#\Newline #\Tab)))
                                (abridge text limit))))

(defun digits-p (text)
  "True if TEXT is one or more of the digits 0 to 9."
  (and (string/= text "") (every (lambda (character) (char<= #\0 character #\9)) text)))

(defun parse-decimal (string)
  "Returns the number that STRING spells, as in 12, 1.5 or 1e+00, or NIL if it spells none."
  (when (and (< (length string) 40) (every (lambda (c) (find c "0123456789.eE+-")) string))
    (let* ((*readtable* (copy-readtable nil))
           (datum (ignore-errors (read-from-string string))))
      (and (realp datum) datum))))

(defun character-at (text place)
  "Returns the character of TEXT at PLACE, or NIL past its end."
  (and (< place (length text)) (char text place)))
