;;;; Methods that take over a function's name.

(defstruct cell row)

;; A method replaces one of tilelisp's functions, or the user's own.
(defmethod manhattan ((cell cell)) 'mine)
(list (manhattan (make-cell)) (tilelisp:manhattan '(1 0 2 3))) ;=> (mine 1)
