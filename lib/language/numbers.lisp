;;;; The constants of arithmetic, and the functions of numbers that need not be in C.

(defconstant most-positive-fixnum (1- (expt 2 62)) "The largest integer that fits in one word.")
(defconstant most-negative-fixnum (- (expt 2 62)) "The smallest integer that fits in one word.")
(defconstant pi 3.141592653589793d0 "The ratio of a circle's circumference to its diameter.")

(defmacro define-float-limits (format one digits least-exponent most-exponent)
  "Defines the eight constants of a FORMAT that has DIGITS bits. ONE is 1 in that format."
  (flet ((limit (prefix suffix value meaning)
           `(defconstant ,(intern (concatenate 'string prefix (string format) suffix))
              ,(float value one)
              ,(concatenate 'string "The " meaning ", as a " (string-downcase format) "."))))
    (let ((most (- (expt 2 most-exponent) (expt 2 (- most-exponent digits))))
          (normal (expt 2 least-exponent))
          (least (expt 2 (- least-exponent digits -1)))
          (epsilon (+ (expt 2 (- digits)) (expt 2 (- 1 digits digits)))))
      `(progn
         ,(limit "MOST-POSITIVE-" "" most "largest number")
         ,(limit "MOST-NEGATIVE-" "" (- most) "smallest number")
         ,(limit "LEAST-POSITIVE-" "" least "positive number nearest to zero")
         ,(limit "LEAST-NEGATIVE-" "" (- least) "negative number nearest to zero")
         ,(limit "LEAST-POSITIVE-NORMALIZED-" "" normal "least positive number of full precision")
         ,(limit "LEAST-NEGATIVE-NORMALIZED-" "" (- normal) "least negative one of full precision")
         ,(limit "" "-EPSILON" epsilon "least amount that changes 1 when added")
         ,(limit "" "-NEGATIVE-EPSILON" (/ epsilon 2) "least amount that changes 1 when taken")))))

(define-float-limits short-float 1f0 24 -126 128)
(define-float-limits single-float 1f0 24 -126 128)
(define-float-limits double-float 1d0 53 -1022 1024)
(define-float-limits long-float 1d0 53 -1022 1024)

(defun signum (number)
  "Returns -1, 0 or 1, of the same type as NUMBER, for its sign."
  (if (zerop number) number (/ number (abs number))))

;;; Complex numbers

(defun conjugate (number)
  "Returns NUMBER with the sign of its imaginary part turned round."
  (if (realp number) number (complex (realpart number) (- (imagpart number)))))

(defun phase (number)
  "Returns the angle of NUMBER in the complex plane, in radians from -pi to pi."
  (atan (if (realp number) 0 (imagpart number)) (realpart number)))

(defun cis (radians)
  "Returns the complex number that is 1 from zero, at the angle RADIANS."
  (unless (realp radians)
    (wrong-type radians 'real "a real number"))
  (complex (cos radians) (sin radians)))

(defun upgraded-complex-part-type (type &optional environment)
  "Returns the type of the parts of a (COMPLEX TYPE), which is TYPE itself."
  (declare (ignore environment))
  type)

;;; Floats

(defmacro define-float-rounding (name rounding documentation)
  "Defines NAME to divide as ROUNDING does, but give a float for the quotient."
  `(defun ,name (number &optional (divisor 1))
     ,documentation
     (multiple-value-bind (quotient remainder) (,rounding number divisor)
       (values (cond ((not (floatp remainder)) (float quotient))
                     (,(eq rounding 'round) (float quotient remainder)) ; as in SBCL, never -0.0
                     (t (float-sign (/ number divisor) (float quotient remainder))))
               remainder))))

(define-float-rounding ffloor floor "Like floor, but the quotient is a float.")
(define-float-rounding fceiling ceiling "Like ceiling, but the quotient is a float.")
(define-float-rounding ftruncate truncate "Like truncate, but the quotient is a float.")
(define-float-rounding fround round "Like round, but the quotient is a float.")

(defun float-digits (float)
  "Returns how many bits of precision the format of FLOAT has."
  (if (eql (float 1 float) 1f0) 24 53))

(defun float-radix (float)
  "Returns the base in which FLOAT is stored, which is 2."
  (float-digits float)                  ; refuses what is no float
  2)

(defun float-precision (float)
  "Returns how many bits of FLOAT are significant: fewer than float-digits if it is very small."
  (let* ((digits (float-digits float))
         (least (if (= digits 24) least-positive-single-float least-positive-double-float)))
    (min digits (integer-length (/ (rational (abs float)) (rational least))))))

(defun integer-decode-float (float)
  "Returns integers for the significand of FLOAT, its power of two and its sign."
  (multiple-value-bind (significand exponent sign) (decode-float float)
    (let ((digits (float-precision float)))
      (values (truncate (scale-float significand digits))
              (if (zerop float) 0 (- exponent digits))
              (truncate sign)))))

(defun simplest-between (low high)
  "Returns the rational with the least denominator from LOW up to, but not including, HIGH."
  (let ((whole (ceiling low)))
    (if (< whole high)
        whole
        (let ((below (1- whole)))
          (+ below (/ (simplest-between (/ (- high below)) (/ (- low below)))))))))

(defun rationalize (number)
  "Returns the simplest ratio or integer that NUMBER stands for: (rationalize 0.1) is 1/10."
  (if (floatp number)
      (multiple-value-bind (significand exponent sign) (integer-decode-float number)
        (if (>= exponent 0)
            (rational number)
            (* sign (simplest-between (* (- significand 1/2) (expt 2 exponent))
                                      (* (+ significand 1/2) (expt 2 exponent))))))
      (rational number)))

;;; Bits

(defun logtest (a b)
  "Returns true if the integers A and B have a set bit in common."
  (/= (logand a b) 0))

(defun logeqv (&rest integers)
  "Returns the bits that are clear in an even number of INTEGERS."
  (lognot (reduce #'logxor integers :key #'lognot :initial-value 0)))

(defun lognand (a b)
  "Returns the bits that are not set in both A and B."
  (lognot (logand a b)))

(defun lognor (a b)
  "Returns the bits that are set in neither A nor B."
  (lognot (logior a b)))

(defun logandc1 (a b)
  "Returns the bits that are clear in A and set in B."
  (logand (lognot a) b))

(defun logandc2 (a b)
  "Returns the bits that are set in A and clear in B."
  (logand a (lognot b)))

(defun logorc1 (a b)
  "Returns the bits that are clear in A or set in B."
  (logior (lognot a) b))

(defun logorc2 (a b)
  "Returns the bits that are set in A or clear in B."
  (logior a (lognot b)))

(define-synonyms
  (logtest (a b) (/= (logand a b) 0))
  (logandc2 (a b) (logand a (lognot b))))

(defmacro define-boole (&rest rows)
  "Defines BOOLE. Each of ROWS has a constant that names an operation, and its form in A and B."
  (let* ((code -1)
         (clauses (mapcar (lambda (row) (list (setq code (1+ code)) (second row))) rows)))
    `(progn
       ,@(mapcar (lambda (row clause)
                   `(defconstant ,(first row) ,(first clause) "An operation for boole."))
                 rows clauses)
       (defun boole (operation a b)
         "Combines the bits of the integers A and B by OPERATION, a constant such as boole-and."
         (logand a b)                   ; refuses what is no integer
         (case operation
           ,@clauses
           (t (wrong-type operation '(integer 0 ,code) "an operation such as boole-and")))))))

(define-boole
  (boole-clr 0)
  (boole-set -1)
  (boole-1 a)
  (boole-2 b)
  (boole-c1 (lognot a))
  (boole-c2 (lognot b))
  (boole-and (logand a b))
  (boole-ior (logior a b))
  (boole-xor (logxor a b))
  (boole-eqv (logeqv a b))
  (boole-nand (lognand a b))
  (boole-nor (lognor a b))
  (boole-andc1 (logandc1 a b))
  (boole-andc2 (logandc2 a b))
  (boole-orc1 (logorc1 a b))
  (boole-orc2 (logorc2 a b)))

(defun byte (size position)
  "Names the field of SIZE bits that starts at bit POSITION, for ldb and dpb."
  (cons size position))

(define-compiler-macro byte (&whole call &rest arguments)
  (cond ((/= (length arguments) 2) call)
        ((every #'integerp arguments) `',(cons (first arguments) (second arguments)))
        (t `(cons ,@arguments))))

(defun byte-size (byte)
  "Returns how many bits the field BYTE has."
  (car byte))

(defun byte-position (byte)
  "Returns the lowest bit of the field BYTE."
  (cdr byte))

(defun ldb-test (byte integer)
  "Returns true if any bit in the field BYTE of INTEGER is set."
  (/= (ldb byte integer) 0))

(defun mask-field (byte integer)
  "Returns INTEGER with all bits outside the field BYTE cleared."
  (deposit-field integer byte 0))

(defun deposit-field (new byte integer)
  "Returns INTEGER with the field BYTE taken from the same bits of NEW."
  (dpb (ldb byte new) byte integer))

;;; Random states

(defun new-random-state (high low)
  "Returns the state whose word has these halves. With NILs, the system seeds it when first used."
  (make-structure (load-time-value (make-layout 'random-state '(high low) '(random-state)))
                  high low))

(defvar *random-state* (new-random-state nil nil)
  "The state from which random draws its numbers.")

(defun random-state-p (object)
  "Returns true if OBJECT is a random state."
  (structure-typep object 'random-state))

(defun make-random-state (&optional state)
  "Returns a copy of STATE, or of *random-state*. For T, returns a state with a new seed."
  (if (eq state t)
      (seeded-state (new-random-state nil nil))
      (copy-structure (seeded-state (or state *random-state*)))))

(defun seed-random (seed)
  "Makes *random-state* a state that depends on the integer SEED alone."
  (setq *random-state* (new-random-state (ldb (byte 32 32) seed) (ldb (byte 32 0) seed))))
