;;;; Formatting, which is indenting: of a document, of some lines, and of a line just begun.

(defun neighbouring-macros (document)
  "Returns what MACROS-IN-TEXT does for the other files in the folder of DOCUMENT."
  (loop for other in (rest (neighbours document))
        append (macros-in-text (document-text other) (document-pieces other))))

(defun indenting-edit (document start end column)
  "Returns the edit that puts COLUMN spaces in place of the blanks of DOCUMENT from START to END."
  (text-edit document start end (make-string column :initial-element #\Space)))

(defun indenting-edits (document first-line last-line)
  "Returns the edits that indent DOCUMENT from FIRST-LINE to LAST-LINE, or to its end if NIL."
  (loop for shift in (indentation-shifts (document-text document)
                                         :macros (neighbouring-macros document)
                                         :first-line first-line :last-line last-line)
        collect (indenting-edit document (shift-start shift) (shift-end shift)
                                (shift-column shift))))

(defun answer-formatting (document parameters)
  "Returns the edits that indent the lines in the request's range, or all if it has none."
  (indenting-edits document (or (json-field parameters "range" "start" "line") 0)
                   (json-field parameters "range" "end" "line")))

(defun answer-new-line (document parameters)
  "Returns the edit that indents the line which Enter has just begun, even if it is empty."
  (let ((line (json-field parameters "position" "line"))
        (text (document-text document)))
    (multiple-value-bind (start end) (line-limits document line)
      (if (< (indentation-end text start) end)
          (indenting-edits document line line)
          (let ((column (next-line-indentation (subseq text 0 start)
                                               :macros (append (macros-in-text text)
                                                               (neighbouring-macros document)))))
            (and column (list (indenting-edit document start end column))))))))
