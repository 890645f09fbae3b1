;;;; Breadth-first search for the shortest ladder from one word to another.

(in-package :word-ladder)

(defun known-words ()
  "Returns the words in the project's list, wherever the project's folder is."
  (uiop:read-file-lines (asdf:system-relative-pathname "word-ladder" "words.txt")))

(defun neighbour-p (word other)
  "True if WORD and OTHER differ in just one letter."
  (and (= (length word) (length other))
       (= 1 (count nil (map 'list #'char= word other)))))

(defun longer-paths (path words)
  "Returns the paths that add one of WORDS to PATH. A path has its latest word first."
  (loop for word in words
        when (neighbour-p word (first path))
          collect (cons word path)))

(defun ladder (start goal &optional (words (known-words)))
  "Returns a shortest list of WORDS that leads from START to GOAL, or NIL if there is none."
  (let ((queue (list (list start)))
        (unused (remove start words :test #'string=)))
    (loop while queue
          do (let ((path (pop queue)))
               (when (string= (first path) goal)
                 (return (reverse path)))
               (dolist (longer (longer-paths path unused))
                 (a:removef unused (first longer) :test #'string=)
                 (a:appendf queue (list longer)))))))
