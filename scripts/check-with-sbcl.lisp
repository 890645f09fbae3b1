;;;; Runs one test script in SBCL, with the parser and the comparisons of `tilelisp test`.

(defpackage :checker (:use :common-lisp))
(in-package :checker)

(setf sb-impl::*default-external-format* :utf-8)

(defmacro quietly (&body body)
  "Runs BODY without the compiler's remarks."
  `(let ((*error-output* (make-broadcast-stream)))
     ,@body))

;;; What those files need of tilelisp

(defun white-character-p (character)
  "Returns true for what the reader takes as white space."
  (sb-impl::whitespace[2]p character *readtable*))

(defun read-loose-line (stream)
  "Returns the next line of STREAM, or NIL."
  (read-line stream nil))

(defun circular-p (object)
  "Returns true if OBJECT has no end when it is printed without labels."
  (labels ((parts (object)
             (typecase object
               (cons (list (car object) (cdr object)))
               ((array t) (loop for index below (array-total-size object)
                                collect (row-major-aref object index)))
               ((or package stream hash-table) '())
               (structure-object
                (loop for slot in (sb-mop:class-slots (class-of object))
                      collect (slot-value object (sb-mop:slot-definition-name slot))))))
           (returns-p (object path)
             (or (member object path)
                 (some (lambda (part) (returns-p part (cons object path))) (parts object)))))
    (and (search "#1=" (write-to-string object :circle t :readably nil :level nil :length nil))
         (returns-p object '()))))

(defun scan-item (stream spans)
  "Passes over the next form or comment of STREAM. Puts on the cdr of SPANS its span and those of
its ; comments, the latest first."
  (let ((start (and (peek-char t stream nil) (file-position stream)))
        (*readtable* (copy-readtable))
        (*read-suppress* t)
        (comments '()))
    (labels ((span-from (start kind depth)
               (make-span :kind kind :depth depth :start start :end (file-position stream)))
             (finish (kind)
               (setf (cdr spans) (append comments (list (span-from start kind 0))))
               (return-from scan-item))
             (noting (kind function width)
               ;; FUNCTION reads something that starts with WIDTH characters, and may be nothing.
               (lambda (stream &rest arguments)
                 (let* ((from (- (file-position stream) width))
                        (values (multiple-value-list (apply function stream arguments))))
                   (cond (values)
                         ((= from start) (finish kind))
                         ((eq kind :comment) (push (span-from from kind 1) comments)))
                   (values-list values))))
             (skip-line (stream character)
               (declare (ignore character))
               (peek-char #\Newline stream nil)
               (values)))
      (set-macro-character #\; (noting :comment #'skip-line 1))
      (loop for (letter kind) in '((#\| :block-comment) (#\+ :skipped) (#\- :skipped))
            do (set-dispatch-macro-character
                #\# letter (noting kind (get-dispatch-macro-character #\# letter) 2)))
      (when start
        ;; The text of a form that cannot be read is handed on, and then fails as a trial.
        (ignore-errors (read-preserving-whitespace stream))
        (finish :other)))))

(setf sb-ext:*muffled-warnings* 'sb-kernel:redefinition-warning)
(dolist (name '("support/text" "support/messages" "files/whole-files"
                "syntax/scanning" "testing/script" "testing/judge"))
  (quietly (load (merge-pathnames (format nil "../lib/~a.lisp" name) *load-truename*))))

;;; Running a script

(defun observe (trial)
  "Returns the outcome of TRIAL."
  (let* ((output (make-string-output-stream))
         (*standard-output* output)
         (*trace-output* output)
         (*standard-input* (make-string-input-stream ""))
         (*terminal-io* (make-two-way-stream *standard-input* output))
         (*query-io* *terminal-io*)
         (*debug-io* *terminal-io*)
         (outcome
           (block trap
             (let* ((sb-ext:*invoke-debugger-hook*
                      (lambda (condition hook)
                        (declare (ignore hook))
                        (return-from trap (make-outcome :error (error-text condition)))))
                    (values (multiple-value-list
                             (quietly (eval (read-from-string (trial-text trial)))))))
               (make-outcome :values (and (trial-values trial) (mapcar #'datum-text values)))))))
    (setf (outcome-output outcome) (get-output-stream-string output))
    outcome))

(defun check-trial (trial)
  "Runs TRIAL. Returns a description of its failure, or else whether it passed a check."
  (when (trial-errors trial) (setf (trial-errors trial) '("")))
  (let ((mismatch (trial-mismatch trial (observe trial))))
    (if mismatch
        (format nil "SBCL disagrees~%~a" (describe-mismatch trial mismatch))
        (trial-checked-p trial))))

(defun check-file (file)
  "Reports on the script FILE, and returns true if it passes."
  (let* ((*package* (find-package :common-lisp-user))
         (*load-pathname* (sb-ext:parse-native-namestring file))
         (*load-truename* (truename *load-pathname*))
         (passed 0)
         (failed 0))
    (map-trials (lambda (trial)
                  (let ((verdict (or (trial-fault trial)
                                     (and (not (trial-skipped trial)) (check-trial trial)))))
                    (cond ((stringp verdict)
                           (incf failed)
                           (format t "~a:~d: ~a~%" file (trial-line trial) verdict))
                          (verdict (incf passed)))))
                (file-contents *load-pathname*))
    (format t "~a: ~d passed, ~d failed~%" file passed failed)
    (and (plusp passed) (zerop failed))))

;; A script that exits early unwinds through here, and so does not pass.
(let ((passed nil))
  (unwind-protect (setf passed (check-file (second sb-ext:*posix-argv*)))
    (finish-output)
    (sb-ext:exit :code (if passed 0 1) :abort t)))
