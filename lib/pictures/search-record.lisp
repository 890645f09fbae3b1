;;;; The record of a search, from which both Graphviz's tree and the viewer are made.
;;;;
;;;; It has the nodes, and the events that befell them in order. The events are those that
;;;; FIND-PATH tells its observer (see NOTE-EVENT there), and two more: :GOAL, for the node that
;;;; ends the search, and :FORGOTTEN, for each node below one that RBFS has left.

(defstruct (recorded-node (:conc-name recorded-) (:copier nil))
  "A node of the tree. Its NUMBER counts from 0, and its CHILDREN are those not yet forgotten."
  number parent state depth g h
  (children '())
  (on-solution nil))

(defstruct (search-event (:copier nil))
  "Something of a KIND that happened to the recorded NODE, which then had F."
  kind node f)

(defstruct (search-record (:conc-name record-) (:copier nil))
  "The OUTCOME is :SOLVED, or the reason that FIND-PATH gives for a failure."
  algorithm weight outcome
  slides-tiles                          ; true if each step is the move of a tile
  (nodes (make-array 16 :adjustable t :fill-pointer 0))
  (events (make-array 16 :adjustable t :fill-pointer 0)))

(defun add-event (record kind node f)
  "Puts an event at the end of RECORD."
  (vector-push-extend (make-search-event :kind kind :node node :f f) (record-events record)))

(defun add-recorded-node (record problem node parent)
  "Adds NODE of PROBLEM to RECORD, below the recorded node PARENT. Returns the recorded node."
  (let ((recorded (make-recorded-node :number (length (record-nodes record)) :parent parent
                                      :state (node-state node) :depth (node-depth node)
                                      :g (node-g node) :h (node-h problem node))))
    (vector-push-extend recorded (record-nodes record))
    (when parent
      (push recorded (recorded-children parent)))
    recorded))

(defun add-goal (record goal f)
  "Ends RECORD at the recorded node GOAL. A search with a queue has just counted it as expanded."
  (let* ((events (record-events record))
         (last (aref events (1- (length events)))))
    (if (and (eq (search-event-kind last) :expanded) (eq (search-event-node last) goal))
        (setf (search-event-kind last) :goal)
        (add-event record :goal goal f)))
  (loop for step = goal then (recorded-parent step)
        while step
        do (setf (recorded-on-solution step) t)))

(defun record-search (algorithm problem slides-tiles)
  "Runs ALGORITHM on PROBLEM, and returns the record."
  (let ((record (make-search-record :algorithm algorithm :weight (problem-weight problem)
                                    :slides-tiles slides-tiles))
        (known (make-hash-table :test #'eq))) ; from a node of the search to its recorded node
    (labels ((recorded (node)
               (or (gethash node known)
                   (setf (gethash node known)
                         (add-recorded-node record problem node
                                            (gethash (node-parent node) known)))))
             (forget-children (parent)
               (dolist (child (shiftf (recorded-children parent) '()))
                 (add-event record :forgotten child nil)))
             (observe (kind node)
               (case kind
                 (:bound (clrhash known) ; each bound has a tree of its own
                         (add-event record kind (recorded node) (first (problem-bounds problem))))
                 (:repeated (add-event record kind (recorded (node-parent node)) nil))
                 (:backed-up (add-event record kind (recorded node) (node-f node))
                             (forget-children (recorded node)))
                 (t (add-event record kind (recorded node) (node-f node))))))
      (setf (problem-observer problem) #'observe)
      (let ((outcome (run-algorithm algorithm problem)))
        (when (node-p outcome)
          (add-goal record (recorded outcome) (node-f outcome)))
        (setf (record-outcome record) (if (node-p outcome) :solved outcome))))
    record))

;;; Words that both pictures use

(defun algorithm-title (algorithm)
  "Returns the name by which people know ALGORITHM."
  (case algorithm
    (:astar "A*")
    ((:ida* :rbfs) (symbol-name algorithm))
    (t (format nil "~@(~a~)" algorithm))))

(defun weighted-text (record text)
  "Returns TEXT, which stands for h, multiplied by the weight of RECORD."
  (if (= (record-weight record) 1)
      text
      (format nil "~a × ~a" (plain-number (record-weight record)) text)))

(defun ranks-by-sum-p (record)
  "True if the search of RECORD ranks its nodes by a sum of g and h."
  (member (record-algorithm record) '(:astar :ida* :beam :rbfs)))

(defun f-formula (record)
  "Returns what the search of RECORD ranks its nodes by."
  (let ((sum (format nil "g + ~a" (weighted-text record "h"))))
    (ecase (record-algorithm record)
      ((:breadth-first :iterative-deepening) "depth")
      (:depth-first "-depth")
      (:greedy "h")
      (:uniform-cost "g")
      ((:astar :ida* :beam) sum)
      (:rbfs (format nil "~a, or a value backed up" sum)))))

(defun step-text (record node)
  "Returns the label of the step to NODE from its parent: the tile moved, or else the cost."
  (let ((parent (recorded-parent node)))
    (plain-number (if (record-slides-tiles record)
                      (first (path-tiles (list (recorded-state parent) (recorded-state node))))
                      (- (recorded-g node) (recorded-g parent))))))

(defun states-are-boards-p (record)
  "True if every state of RECORD can be drawn as a board."
  (every (lambda (node) (board-p (recorded-state node))) (record-nodes record)))
