;;;; DEFSTRUCT and its options.

(defstruct node "A search node." board (depth (+ 1 1)) (cost 0 :read-only t :type number)) ;=> node
(make-node :board '(1 2)) ;=> #S(node :board (1 2) :depth 2 :cost 0)
(let ((n (make-node))) (incf (node-depth n)) (push 1 (node-board n)) n)
;=> #S(node :board (1) :depth 3 :cost 0)
(let* ((a (make-node :board (list 1))) (b (copy-node a)))
  (list (eq a b) (equalp a b) (eq (node-board a) (node-board b)))) ;=> (nil t t)
(list (node-p (make-node)) (node-p 5) (type-of (make-node)) (documentation 'node 'structure))
;=> (t nil node "A search node.")
(node-depth (read-from-string "#S(node :board 1)")) ;=> 2
(node-board 5) ;!! node
(setf (node-cost (make-node)) 1) ;!! (SETF NODE-COST) is undefined
(fboundp '(setf node-cost)) ;=> NIL
(make-node :colour 1) ;!! colour

;; An initial form sees the variables around the definition, not the other slots.
(defvar *size* 3)
(let ((width 7)) (defstruct grid (width 1) (height width) (*size* 4) (area *size*)))
(make-grid :width 2) ;=> #S(grid :width 2 :height 7 :*size* 4 :area 3)

(defstruct (leaf (:include node (depth 9)) (:conc-name nil) (:predicate leafp) (:copier nil)) goal)
(make-leaf :goal t) ;=> #S(leaf :board nil :depth 9 :cost 0 :goal t)
(let ((l (make-leaf))) (list (node-p l) (leafp (make-node)) (node-depth l) (depth l) (goal l)))
;=> (t nil 9 9 nil)
(list (fboundp 'copy-leaf) (typep (make-leaf) 'structure-object) (subtypep 'leaf 'node))
;=> (nil t t)

(defstruct (point (:constructor point (x &optional y &key (z x) &aux (sum (+ x y z))))
                  (:constructor make-point))
  x (y 10) z sum (label 'none))
(point 1) ;=> #S(point :x 1 :y 10 :z 1 :sum 12 :label none)
(point 1 2 :z 3) ;=> #S(point :x 1 :y 2 :z 3 :sum 6 :label none)
(make-point) ;=> #S(point :x nil :y 10 :z nil :sum nil :label none)

(defstruct (rule (:type list)) pattern response)
(list (make-rule :pattern 1) (rule-response '(a b)) (fboundp 'rule-p)) ;=> ((1 nil) b nil)
(defstruct (operation (:type list) :named (:initial-offset 1)) name)
(defstruct (binary (:type list) :named (:include operation)) left)
(let ((b (make-binary :name '+ :left 1)))
  (setf (binary-left b) 2)
  (list b (operation-p b) (binary-p b) (binary-p (make-operation)) (binary-p 5)))
;=> ((nil operation + binary 2) t t nil nil)
(defstruct (pair (:type vector) :named) a b)
(list (make-pair :a 1 :b 2) (pair-p (make-pair)) (pair-p #()) (pair-b #(pair 1 2)))
;=> (#(pair 1 2) t nil 2)

(defstruct (card (:print-function (lambda (c s depth)
                                    (declare (ignore depth))
                                    (format s "<~a>" (card-rank c)))))
  rank)
(defstruct (trump (:include card)))
(format nil "~a ~s" (make-card :rank 7) (list (make-trump :rank 2))) ;=> "<7> (<2>)"

(let ((n (make-node))) (with-slots (board (d depth)) n (setf board d)) (slot-value n 'board)) ;=> 2
(defstruct error code) ;!! standard type
(defstruct twice a a) ;!! two slots
(defstruct (orphan (:include no-such-structure))) ;!! no structure

;; With no prefix, an accessor is the slot's own symbol. NIL may name a slot.
(defpackage :slot-names (:use))
(defstruct (bare (:conc-name nil)) slot-names::foreign)
(slot-names::foreign (make-bare :foreign 1)) ;=> 1
(defstruct odd-slot nil)
(odd-slot-nil (make-odd-slot :nil 2)) ;=> 2

;;; A structure's copy and class
(defstruct crate content)
(let* ((old (make-crate :content (list 1))) (new (copy-structure old)))
  (list (eq old new) (eq (crate-content old) (crate-content new)))) ;=> (nil t)
(list (typep (find-class 'crate) 'structure-class) (typep (find-class 'crate) 'built-in-class)
      (typep (find-class 'integer) 'built-in-class))     ;=> (t nil t)
