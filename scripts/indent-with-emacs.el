;;; indent-with-emacs.el --- Indent Lisp files in place  -*- lexical-binding: t -*-

;;; Commentary:

;; The other side of scripts/check-with-emacs.  It starts SLIME as a user would, gives SBCL the
;; macros of the files on the command line, and then indents each of them.

;;; Code:

(require 'slime)

(defun start-slime-and-wait ()
  "Start SBCL under SLIME, and return when it answers."
  (setq slime-lisp-implementations '((sbcl ("sbcl" "--no-userinit"))))
  (slime-setup '(slime-fancy slime-indentation))
  (slime)
  (while (not (and (slime-connected-p) (slime-pid)))
    (accept-process-output nil 0.1)))

(defun teach-macros (file)
  "Evaluate in SBCL each DEFMACRO at the top level of FILE."
  (with-temp-buffer
    (insert-file-contents file)
    (lisp-mode)
    (while (re-search-forward "^(defmacro " nil t)
      (let ((text (buffer-substring-no-properties (match-beginning 0)
                                                  (scan-sexps (match-beginning 0) 1))))
        (slime-eval `(cl:ignore-errors (cl:eval (cl:read-from-string ,text)) nil)
                    "COMMON-LISP-USER")))))

(defun indent-file (file)
  "Indent FILE with spaces, and save it."
  (with-temp-file file
    (insert-file-contents file)
    (lisp-mode)
    (setq indent-tabs-mode nil)
    (indent-region (point-min) (point-max))))

(let ((files command-line-args-left)
      (inhibit-message t))
  (start-slime-and-wait)
  (mapc #'teach-macros files)
  (slime-eval '(swank:update-indentation-information))
  (sleep-for 1)
  (mapc #'indent-file files)
  (kill-emacs 0))

;;; indent-with-emacs.el ends here
