;;;; Runs one test script in SBCL, with the parser and the comparisons of `tilelisp test`.

(defpackage :checker (:use :common-lisp))
(in-package :checker)

(setf sb-impl::*default-external-format* :utf-8)

(defmacro quietly (&body body)
  "Runs BODY without the compiler's remarks."
  `(let ((*error-output* (make-broadcast-stream)))
     ,@body))

(setf sb-ext:*muffled-warnings* 'sb-kernel:redefinition-warning)
(dolist (name '("system/text" "testing/script" "testing/judge"))
  (quietly (load (merge-pathnames (format nil "../lib/~a.lisp" name) *load-truename*))))

(defun white-character-p (character)
  "Returns true for what the reader takes as white space."
  (sb-impl::whitespace[2]p character *readtable*))

(defun read-loose-line (stream)
  "Returns the next line of STREAM, or NIL."
  (read-line stream nil))

(defun call-trapping-errors (function)
  "Calls FUNCTION. Returns NIL, or else the error that none of its own handlers took."
  (block trap
    (let ((sb-ext:*invoke-debugger-hook* (lambda (condition hook)
                                           (declare (ignore hook))
                                           (return-from trap condition))))
      (quietly (funcall function))
      nil)))

(defun structure-parts (object)
  "Returns the values of the slots of OBJECT, or NIL if it is not a structure."
  (when (and (typep object 'structure-object) (not (typep object '(or package stream hash-table))))
    (loop for slot in (sb-mop:class-slots (class-of object))
          collect (slot-value object (sb-mop:slot-definition-name slot)))))

(defun check-trial (trial)
  "Runs TRIAL. Returns a description of its failure, or else whether it passed a check."
  (when (trial-errors trial) (setf (trial-errors trial) '("")))
  (flet ((run ()
           (let ((form (read-from-string (trial-text trial) nil trial)))
             (when (eq form trial) (return-from check-trial nil))
             (eval form))))
    (let ((mismatch (trial-mismatch trial (observe-trial trial #'run))))
      (if mismatch
          (format nil "SBCL disagrees~%~a" (describe-mismatch trial mismatch))
          (trial-checked-p trial)))))

(defun check-file (file)
  "Reports on the script FILE, and returns true if it passes."
  (let* ((*package* (find-package :common-lisp-user))
         (*load-pathname* (sb-ext:parse-native-namestring file))
         (*load-truename* (truename *load-pathname*))
         (passed 0)
         (failed 0))
    (dolist (trial (parse-script (file-contents *load-pathname*)))
      (let ((verdict (or (trial-fault trial) (check-trial trial))))
        (cond ((stringp verdict)
               (incf failed)
               (format t "~a:~d: ~a~%" file (trial-line trial) verdict))
              (verdict (incf passed)))))
    (format t "~a: ~d passed, ~d failed~%" file passed failed)
    (and (plusp passed) (zerop failed))))

;; A script that exits early unwinds through here, and so does not pass.
(let ((passed nil))
  (unwind-protect (setf passed (check-file (second sb-ext:*posix-argv*)))
    (finish-output)
    (sb-ext:exit :code (if passed 0 1) :abort t)))
