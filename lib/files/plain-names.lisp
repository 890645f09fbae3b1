;;;; The names of files as plain strings. Unlike in a pathname, a * or a [ in one is no wildcard.

(defun last-path-part (name)
  "Returns what follows the last slash or backslash in NAME."
  (subseq name (1+ (or (position-if (lambda (character) (find character "/\\")) name :from-end t)
                       -1))))

(defun folder-part (name)
  "Returns NAME up to its last slash, which is kept."
  (subseq name 0 (1+ (or (position #\/ name :from-end t) -1))))

(defun folder-of (name)
  "Like FOLDER-PART, but returns \"./\" if NAME has no slash."
  (if (find #\/ name) (folder-part name) "./"))

(defun path-in (folder name)
  "Returns the path of NAME within FOLDER."
  (format nil "~a/~a" (string-right-trim "/" folder) name))

(defun folder-p (path)
  "True if PATH is that of a folder."
  (eq (file-status path) :directory))

(defun has-type-p (name &rest types)
  "True if NAME ends in a dot and one of TYPES."
  (let ((dot (position #\. name :from-end t)))
    (and dot (member (subseq name (1+ dot)) types :test #'string-equal))))

(defun without-type (name)
  "Returns NAME without its last dot and what follows."
  (subseq name 0 (position #\. name :from-end t)))
