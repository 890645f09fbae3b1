;;;; Wording an error or a number for people, and writing a complaint.

(defun error-text (condition)
  "Returns the message of CONDITION."
  (let ((*print-circle* nil) (*print-pretty* nil) (*print-length* 200) (*print-level* 20))
    (or (ignore-errors (princ-to-string condition))
        (format nil "an error of type ~a" (type-of condition)))))

(defun complain (place kind control &rest arguments)
  "Writes PLACE: KIND: and a message on standard error, as a compiler does."
  (clear-progress)
  (write-line (harmless-text (format nil "~a: ~a: ~?" place kind control arguments))
              *error-output*))

(defun error-phrase (condition position)
  "Returns what to say of CONDITION, with the user's line if POSITION is known."
  (let ((*print-pretty* nil) (*print-length* 30) (*print-level* 4))
    (format nil "signalled an error: ~a~@[ (~{~a, line ~d~})~]" condition
            (and position (list (position-source-name position) (position-line position))))))

(defun plain-number (number)
  "Returns NUMBER as text for people: an integer in full, anything else to two places."
  (if (integerp number)
      (format nil "~d" number)
      (format nil "~,2f" number)))

(defun printed-flat (object)
  "Returns OBJECT printed on one line, in decimal, and cut short if it is huge or circular."
  (write-to-string object :escape t :readably nil :pretty nil :base 10 :radix nil
                          :length 256 :level 2))
