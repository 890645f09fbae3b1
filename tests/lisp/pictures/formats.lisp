;;;; A picture is never written under the name of another format.

(draw-solution "s.png" '(1 0 2 3)) ;!! would hold SVG, not PNG
(draw-search "s.svg" '(1 0 2 3)) ;!! would hold DOT, not SVG
