;;;; The viewer: one HTML file that plays a record step by step, and needs no network.
;;;;
;;;; The page is the files of viewer/, which are read when tilelisp is built, and the record as
;;;; JSON. viewer/types.js describes the three kinds of record.

(defun viewer-file (name)
  "Returns the text of the file NAME in viewer/. It works only during the build."
  (file-contents (format nil "~a/pictures/viewer/~a" *library-folder* name)))

(defun joined-modules (names)
  "Returns the JavaScript modules NAMES as one. Each import stands on a line of its own, and is left
out, since what it names is in the same module now."
  (join-text (loop for name in names
                   append (remove-if (lambda (line) (text-at-p "import " line))
                                     (split-text (viewer-file name) #\Newline)))
             #\Newline))

(defparameter *viewer-style* (viewer-file "viewer.css"))
(defparameter *viewer-body* (viewer-file "body.html"))
(defparameter *viewer-script*
  (joined-modules '("words.js" "elements.js"
                    "search-replay.js" "search-narration.js" "search-story.js"
                    "calls-story.js" "solution-story.js"
                    "layout.js" "cards.js" "camera.js" "tree-stage.js" "board-stage.js"
                    "panel.js" "player.js" "main.js")))

(defun viewer-path-p (path)
  "True if the name PATH asks for the viewer."
  (member (pathname-type path) '("html" "htm") :test #'equalp))

(defun write-viewer (path record)
  "Writes the page for RECORD, a JSON object, to the file PATH. Returns PATH."
  (write-text-file
   path
   (format nil "<!DOCTYPE html>~%<html lang=\"en\">~%<meta charset=\"utf-8\">~%~
                <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">~%~
                <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ~
                  script-src 'unsafe-inline'; style-src 'unsafe-inline'\">~%~
                <title>tilelisp</title>~%<style>~%~a</style>~%~a~
                <script id=\"record\" type=\"application/json\">~{~a~^\\u003c~}</script>~%~
                <script type=\"module\">~%~a</script>~%</html>~%"
           *viewer-style* *viewer-body*
           (split-text (json-text record) #\<) ; so that no text of the user's can end the script
           *viewer-script*)))

;;; The parts of a record

(defconstant +longest-viewed-text+ 300 "The most characters of a value that the viewer keeps.")

(defun board-json (board)
  "Returns BOARD as the viewer takes it."
  (multiple-value-bind (tiles rows columns) (board-tiles board)
    (declare (ignore rows))
    (json-object "columns" columns "tiles" tiles)))

(defun datum-json (datum &optional (as-board (board-p datum)))
  "Returns DATUM as the viewer takes it: its text, and its tiles if it is to be drawn AS-BOARD."
  (let ((text (harmless-line (printed-flat datum) +longest-viewed-text+)))
    (if as-board
        (json-object "text" text "board" (board-json datum))
        (json-object "text" text))))

(defun number-json (number)
  "Returns NUMBER, which may be NIL or huge, as JavaScript can hold it."
  (cond ((null number) :null)
        ((typep number 'fixnum) number)
        (t (float (min number most-positive-double-float) 1d0))))
