;;;; The record of a search as a tree for Graphviz.

(defstruct (dot-box (:copier nil))
  "One box of the tree, for a recorded NODE. TURN is NIL for a node that was never expanded, and
then FATE is the kind of the last event that befell it."
  name node parent turn fate f)

(defparameter *fate-words*
  '(:queued "waiting" :replaced "replaced" :cut-off "cut off" :dropped "dropped"
    :forgotten "forgotten" :bound "waiting")
  "What is written above a node that was never expanded, by the kind of its last event.")

(defun dot-boxes (record)
  "Returns a box for each expansion in RECORD, and one for each node that was never expanded."
  (let ((latest (make-array (length (record-nodes record)) :initial-element nil))
        (boxes '())
        (turns 0))
    (labels ((latest (node)
               (and node (svref latest (recorded-number node))))
             (new-box (node)
               (push (make-dot-box :name (format nil "w~d" (recorded-number node)) :node node
                                   :parent (latest (recorded-parent node)))
                     boxes)
               (setf (svref latest (recorded-number node)) (first boxes))))
      (loop for event across (record-events record)
            for node = (search-event-node event)
            for box = (or (latest node) (new-box node))
            do (cond ((member (search-event-kind event) '(:expanded :goal))
                      (when (dot-box-turn box) ; RBFS has come back to it
                        (setf box (new-box node)))
                      (setf (dot-box-turn box) (incf turns)
                            (dot-box-name box) (format nil "n~d" turns)
                            (dot-box-f box) (search-event-f event)))
                     ((not (dot-box-turn box))
                      (setf (dot-box-fate box) (search-event-kind event)
                            (dot-box-f box) (or (dot-box-f box) (search-event-f event)))))))
    (nreverse boxes)))

(defun solution-boxes (boxes)
  "Returns a table that holds those of BOXES that lead to the goal."
  (let ((table (make-hash-table :test #'eq))
        (goal (find-if (lambda (box)
                         (and (recorded-on-solution (dot-box-node box))
                              (notany #'recorded-on-solution
                                      (recorded-children (dot-box-node box)))))
                       boxes :from-end t)))
    (loop for box = goal then (dot-box-parent box)
          while box
          do (setf (gethash box table) t))
    table))

;;; The text of a box

(defun box-heading (box)
  "Returns what stands above the state in BOX."
  (if (dot-box-turn box)
      (format nil "#~d" (dot-box-turn box))
      (getf *fate-words* (dot-box-fate box))))

(defun box-footing (box record)
  "Returns what stands below the state in BOX: its f, as a sum if that is how it came about."
  (let ((f (dot-box-f box))
        (g (recorded-g (dot-box-node box)))
        (h (recorded-h (dot-box-node box))))
    (if (and (ranks-by-sum-p record)
             (= f (+ g (* (record-weight record) h))))
        (format nil "~a = ~a + ~a"
                (plain-number f) (plain-number g) (weighted-text record (plain-number h)))
        (format nil "f ~a, g ~a, h ~a" (plain-number f) (plain-number g) (plain-number h)))))

;;; Printing

(defun print-dot-board (box footing colour)
  "Prints BOX as a table of tiles in COLOUR, with FOOTING below."
  (multiple-value-bind (tiles rows columns) (board-tiles (recorded-state (dot-box-node box)))
    (declare (ignore rows))
    (format t "  ~a [~:[shape=box, style=\"rounded,dashed\", ~;~]~
               label=<<table border=\"0\" cellspacing=\"1\" cellpadding=\"2\">~%"
            (dot-box-name box) (dot-box-turn box))
    (format t "    <tr><td colspan=\"~d\"><b>~a</b></td></tr>~%" columns (box-heading box))
    (dolist (row (split-into columns tiles))
      (format t "    <tr>")
      (dolist (tile row)
        (if (zerop tile)
            (format t "<td width=\"22\" bgcolor=\"white\"> </td>")
            (format t "<td width=\"22\" bgcolor=\"~a\">~d</td>" colour tile)))
      (format t "</tr>~%"))
    (format t "    <tr><td colspan=\"~d\">~a</td></tr></table>>];~%" columns footing)))

(defun print-dot-state (box footing colour)
  "Prints BOX as the text of its state, on COLOUR if it was expanded, with FOOTING below."
  (let ((text (markup-text (abridge (printed-flat (recorded-state (dot-box-node box))) 80))))
    (format t "  ~a [shape=box, style=\"rounded,~:[dashed~;filled~]\", fillcolor=\"~a\", "
            (dot-box-name box) (dot-box-turn box) colour)
    (format t "label=\"~a\\n~{~a~^\\\\~}\\n~a\"];~%"
            (box-heading box) (split-text text #\\) footing)))

(defun print-dot-edge (box record on-solution)
  "Prints the arrow to BOX from its parent."
  (format t "  ~a -> ~a [label=\" ~a\"~a];~%"
          (dot-box-name (dot-box-parent box)) (dot-box-name box)
          (step-text record (dot-box-node box))
          (cond (on-solution ", color=\"#c77700\", penwidth=3")
                ((dot-box-turn box) "")
                (t ", style=dashed"))))

(defun print-dot-heading (record turns boards)
  "Prints the start of the document for RECORD, which has so many TURNS and may be of BOARDS."
  (format t "digraph search {~%  ~
               graph [fontname=\"sans-serif\", labelloc=t, ordering=out, ranksep=0.3,~%    ~
                      label=\"~a: ~d node~:p, ~a. ~
                              Above each ~:[state~;board~] its turn, below it f = ~a.\"];~%  ~
               node [shape=plain, fontname=\"sans-serif\", fontsize=11];~%  ~
               edge [fontname=\"sans-serif\", fontsize=11, color=\"#8a94a6\"];~%"
          (algorithm-title (record-algorithm record)) turns
          (case (record-outcome record)
            (:solved "solved")
            (:limit "stopped at the limit")
            (t "no solution"))
          boards (f-formula record)))

(defun print-dot-graph (record frontier)
  "Prints a Graphviz document for RECORD. With FRONTIER, it has the nodes never expanded too."
  (let* ((boxes (dot-boxes record))
         (solution (solution-boxes boxes))
         (boards (states-are-boards-p record)))
    (print-dot-heading record (count-if #'dot-box-turn boxes) boards)
    (dolist (box (if frontier boxes (remove-if-not #'dot-box-turn boxes)))
      (funcall (if boards #'print-dot-board #'print-dot-state)
               box (box-footing box record)
               (if (gethash box solution) *marked-colour* *tile-colour*))
      (when (dot-box-parent box)
        (print-dot-edge box record (gethash box solution))))
    (format t "}~%")))
