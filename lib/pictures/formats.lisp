;;;; What all pictures share: their colours, the names of their files, and users' text in them.

(defparameter *tile-colour* "#e3e9f2")
(defparameter *marked-colour* "#f7b643")

(defparameter *file-types*
  '("svg" "dot" "gv" "html" "htm" "csv" "png" "jpg" "jpeg" "gif" "webp" "bmp" "tif" "tiff" "pdf"
    "ps" "eps" "xls" "xlsx" "json" "lisp" "lsp")
  "The endings of file names that promise a format.")

(defun check-picture-path (path &rest types)
  "Signals an error unless PATH can name a file in the format that goes by TYPES."
  (require-argument "PATH" path '(or string pathname) "a file name in double quotes")
  (let ((type (find (pathname-type path) *file-types* :test #'equalp)))
    (when (and type (not (member type types :test #'string=)))
      (error "~a would hold ~:@(~a~), not ~:@(~a~): end its name in ~{.~a~#[~; or ~:;, ~]~}"
             (namestring path) (first types) type
             types))))

(defun markup-text (text)
  "Returns a user's TEXT as it must be written in SVG, or in a label for Graphviz."
  (with-output-to-string (out)
    (loop for character across (harmless-text text)
          for code = (char-code character)
          do (cond ((find character "&<>\"") (format out "&#~d;" code))
                   ((or (<= #xD800 code #xDFFF) (<= #xFFFE code #xFFFF)) (write-char #\? out))
                   (t (write-char character out))))))
