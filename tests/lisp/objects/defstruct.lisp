;;;; Where structures are more lenient than in SBCL.

;; A slot's type is not checked.
(defstruct cell (row nil :type integer))
(cell-row (make-cell))                                    ;=> nil

;; Loading a definition again leaves its instances usable. A changed one takes effect.
(defparameter *cell* (make-cell :row 1))
(defstruct cell (row 0))
(cell-row *cell*)                                         ;=> 1
(defstruct cell row column)
(cell-column (make-cell :column 2))                       ;=> 2
(cell-column *cell*)                                      ;!! cell

;; An accessor with a standard name is the user's in a place too.
(defstruct (tally (:conc-name nil)) count last)
(let ((tallies (list (make-tally :count 1))))
  (incf (count (car tallies)))
  (push 'a (last (car tallies)))
  (list (count (car tallies)) (last (car tallies))))      ;=> (2 (a))
