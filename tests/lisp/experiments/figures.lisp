;;;; The textbook gives a b* of 1.92 for 52 nodes besides the root, at depth 5.

(round (effective-branching-factor 53 5) 1/100) ;=> 192
(effective-branching-factor 0 5) ;!! NODES must be
