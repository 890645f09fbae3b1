;;;; A plot of nodes against depth as SVG, on a logarithmic scale.

(defconstant +plot-left+ 84)
(defconstant +plot-top+ 20)
(defconstant +plot-width+ 480)
(defconstant +plot-height+ 340)

(defparameter *plot-colours* '("#0072b2" "#d55e00" "#009e73" "#cc79a7" "#e69f00" "#56b4e9" "#333")
  "From Okabe and Ito's palette, which people with any colour vision can tell apart.")

(defun print-plot-text (text x y &optional (attributes ""))
  "Prints TEXT at X and Y."
  (format t "<text x=\"~,1f\" y=\"~,1f\" ~a>~a</text>~%" x y attributes (markup-text text)))

(defun print-plot-line (points attributes)
  "Prints a line through POINTS, each a list (x y)."
  (format t "<polyline points=\"~{~{~,1f,~,1f~}~^ ~}\" fill=\"none\" ~a/>~%" points attributes))

(defun print-plot-axes (depths decades x-of y-of)
  "Prints the grid and its labels, for DEPTHS and the powers of ten up to DECADES."
  (let ((right (+ +plot-left+ +plot-width+))
        (bottom (+ +plot-top+ +plot-height+)))
    (loop for power to decades
          for y = (funcall y-of (expt 10 power))
          do (print-plot-line `((,+plot-left+ ,y) (,right ,y)) "stroke=\"#d5d9e0\"")
             (print-plot-text (if (< power 7)
                                  (format nil "~:d" (expt 10 power))
                                  (format nil "1e~d" power))
                              (- +plot-left+ 6) (+ y 4) "text-anchor=\"end\""))
    (loop with last-x = 0
          for depth in depths
          for x = (funcall x-of depth)
          when (> x (+ last-x 26))
            do (print-plot-text (plain-number depth) (setf last-x x) (+ bottom 18)
                                "text-anchor=\"middle\""))
    (print-plot-text "moves in a shortest solution" (+ +plot-left+ (/ +plot-width+ 2)) (+ bottom 40)
                     "text-anchor=\"middle\"")
    (print-plot-text "mean nodes generated" (- (+ +plot-top+ (/ +plot-height+ 2))) 16
                     "text-anchor=\"middle\" transform=\"rotate(-90)\"")))

(defun print-plot-series (label points number)
  "Prints the NUMBERth line, through POINTS, and its LABEL in the legend."
  (multiple-value-bind (round place) (floor number (length *plot-colours*))
    (let* ((colour (nth place *plot-colours*))
           (style (format nil "stroke=\"~a\" stroke-width=\"2\"~@[ stroke-dasharray=\"~d\"~]"
                          colour (and (plusp round) (* 3 round))))
           (x (+ +plot-left+ +plot-width+ 16))
           (y (+ +plot-top+ 10 (* 20 number))))
      (print-plot-line points style)
      (loop for (x y) in points
            do (format t "<circle cx=\"~,1f\" cy=\"~,1f\" r=\"3\" fill=\"~a\"/>~%" x y colour))
      (print-plot-line `((,x ,y) (,(+ x 22) ,y)) style)
      (print-plot-text label (+ x 28) (+ y 4)))))

(defun print-plot (labels series)
  "Prints an SVG document with a line for each of LABELS, from SERIES: lists of (depth nodes)."
  (let* ((points (reduce #'append series))
         (depths (sort (remove-duplicates (mapcar #'first points)) #'<))
         (span (if (rest depths) (- (first (last depths)) (first depths)) 1))
         (most (reduce #'max points :key #'second :initial-value 10))
         (decades (ceiling (log most 10)))
         (width (+ +plot-left+ +plot-width+ 60 (* 8 (reduce #'max labels :key #'length))))
         (height (+ +plot-top+ (max (+ +plot-height+ 52) (* 20 (1+ (length labels)))))))
    (flet ((x-of (depth)
             (+ +plot-left+ 12 (* (- +plot-width+ 24) (/ (- depth (first depths)) span))))
           (y-of (nodes)
             (+ +plot-top+ (* +plot-height+ (- 1 (/ (log (max nodes 1) 10) decades))))))
      (format t "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"~d\" height=\"~d\" ~
                 viewBox=\"0 0 ~d ~d\" font-family=\"sans-serif\" font-size=\"13\" ~
                 fill=\"#1d2433\">~%<title>Nodes generated at each depth</title>~%~
                 <rect width=\"100%\" height=\"100%\" fill=\"white\"/>~%"
              width height width height)
      (print-plot-axes depths decades #'x-of #'y-of)
      (loop for label in labels and points in series and number from 0
            for line = (sort (copy-list points) #'< :key #'first)
            do (print-plot-series label
                                  (loop for (depth nodes) in line
                                        collect (list (x-of depth) (y-of nodes)))
                                  number))
      (format t "</svg>~%"))))
