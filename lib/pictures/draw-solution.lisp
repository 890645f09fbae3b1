;;;; DRAW-SOLUTION: the steps of a solution as a strip of boards in SVG, or in the viewer.

(define-public "TILELISP" draw-solution)

(defconstant +cell-pixels+ 30)
(defconstant +margin-pixels+ 16)
(defconstant +caption-pixels+ 22)
(defconstant +strip-pixels+ 980 "The width at which a strip goes on in another row.")

(defun print-svg-tile (tile x y colour)
  "Prints TILE in the cell whose top left corner is at X and Y."
  (let ((side (- +cell-pixels+ 2)))
    (format t "<rect x=\"~d\" y=\"~d\" width=\"~d\" height=\"~d\" rx=\"4\" fill=\"~a\"/>~
               <text x=\"~d\" y=\"~d\">~d</text>~%"
            (1+ x) (1+ y) side side colour (+ x (floor +cell-pixels+ 2)) (+ y 20) tile)))

(defun print-svg-board (board moved caption x y)
  "Prints BOARD at X and Y with CAPTION below it, and the tile MOVED marked."
  (multiple-value-bind (tiles rows columns) (board-tiles board)
    (let ((width (* columns +cell-pixels+))
          (height (* rows +cell-pixels+)))
      (format t "<g transform=\"translate(~d ~d)\">~%" x y)
      (format t "<rect x=\"-2\" y=\"-2\" width=\"~d\" height=\"~d\" rx=\"6\" fill=\"#46536a\"/>~%"
              (+ width 4) (+ height 4))
      (loop for tile in tiles
            for cell from 0
            unless (zerop tile)
              do (print-svg-tile tile
                                 (* +cell-pixels+ (mod cell columns))
                                 (* +cell-pixels+ (floor cell columns))
                                 (if (eql tile moved) *marked-colour* *tile-colour*)))
      (format t "<text x=\"~d\" y=\"~d\" font-size=\"12\">~a</text>~%</g>~%"
              (floor width 2) (+ height 18) caption))))

(defun print-svg-strip (board tiles)
  "Prints an SVG document that shows BOARD and the board after each of the moves TILES."
  (destructuring-bind (rows columns) (board-shape board)
    (let* ((count (1+ (length tiles)))
           (step-width (+ (* columns +cell-pixels+) +margin-pixels+))
           (step-height (+ (* rows +cell-pixels+) +caption-pixels+ +margin-pixels+))
           (abreast (min count (floor +strip-pixels+ step-width)))
           (width (+ (* abreast step-width) +margin-pixels+))
           (height (+ (* (ceiling count abreast) step-height) 8)))
      (format t "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"~d\" height=\"~d\" ~
                 viewBox=\"0 0 ~d ~d\" font-family=\"sans-serif\" font-size=\"14\" ~
                 text-anchor=\"middle\" fill=\"#1d2433\">~%~
                 <title>A sliding puzzle, over ~d move~:p</title>~%~
                 <rect width=\"100%\" height=\"100%\" fill=\"white\"/>~%"
              width height width height (length tiles))
      (loop for step in (boards-along board tiles)
            for moved in (cons nil tiles)
            for index from 0
            do (print-svg-board step moved (if moved (format nil "move ~d" index) "start")
                                (+ +margin-pixels+ (* step-width (mod index abreast)))
                                (+ +margin-pixels+ (* step-height (floor index abreast)))))
      (format t "</svg>~%"))))

(defun draw-solution (file board &rest arguments)
  "(draw-solution file board [goal] &key tiles path)
Writes the steps that SHOW-SOLUTION prints to FILE: as a page that plays them if its name ends in
.html, and otherwise as an SVG strip of boards, with the tile just moved marked. Returns FILE.
Example:
(draw-solution \"solution.svg\" '(3 1 2 6 4 5 7 8 0)) ;=> \"solution.svg\""
  (check-picture-path file "svg" "html" "htm")
  (multiple-value-bind (tiles goal) (moves-to-picture board arguments)
    (cond ((not (listp tiles)) (signal-board-error "~a" tiles))
          ((viewer-path-p file)
           (write-viewer file (json-object "kind" "solution" "start" (board-json board)
                                           "goal" (board-json goal) "moves" tiles)))
          (t (write-text-file file (with-output-to-string (*standard-output*)
                                     (print-svg-strip board tiles)))))))
