;;; emacs.el --- Drive the language server from Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Emacs has been set up as the manual says, and the file to edit is open.

;;; Code:

(require 'cl-lib)
(require 'eglot)
(require 'flymake)

(defun await-findings (count)
  "Wait until Flymake has COUNT findings."
  (with-timeout (60 (error "Gave up waiting for %d findings" count))
    (while (/= (length (flymake-diagnostics)) count)
      (accept-process-output nil 0.05)
      (flymake-start))))

(run-hooks 'post-command-hook)          ; which is when Eglot starts
(await-findings 1)
(let ((finding (car (flymake-diagnostics))))
  (cl-assert (equal (buffer-substring-no-properties (flymake-diagnostic-beg finding)
                                                    (flymake-diagnostic-end finding))
                    "lenght")))

(search-forward "(twice b")
(backward-word 2)
(xref-find-definitions (xref-backend-identifier-at-point 'eglot))
(cl-assert (= (line-number-at-pos) 1))

(eglot-format-buffer)
(cl-assert (search-forward "\n  (list"))

(princ "passed\n")

;;; emacs.el ends here
