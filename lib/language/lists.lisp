;;;; The functions of lists that need not be in C.

(defvar *clisp* nil
  "True under --clisp: roots are exact if they can be, sets keep their order, new arrays hold NIL.")

(defun copy-alist (alist)
  "Returns a copy of the association list ALIST and of each of its entries."
  (mapcar (lambda (entry) (if (consp entry) (cons (car entry) (cdr entry)) entry))
          (copy-list alist)))

(defun pairlis (keys values &optional alist)
  "Returns ALIST with an entry added for each of KEYS and the matching one of VALUES."
  (unless (eql (list-length keys) (list-length values))
    (error "there are ~d key~:p but ~d value~:p" (length keys) (length values)))
  (nreconc (mapcar #'cons keys values) alist))

(defun tailp (object list)
  "Returns true if OBJECT is LIST itself or one of its cdrs."
  (let ((end (last list 0)))
    (do ((tail list (cdr tail)))
        ((or (eql tail object) (eq tail end)) (eql tail object)))))

(defun ldiff (list tail)
  "Returns a copy of the part of LIST that comes before its TAIL."
  (let ((end (last list 0)))
    (do ((rest list (cdr rest))
         (reversed '() (cons (car rest) reversed)))
        ((or (eql rest tail) (eq rest end))
         (nreconc reversed (if (eql rest tail) '() rest))))))

(defun get-properties (plist keys)
  "Finds the first key in PLIST that is one of KEYS. Returns it, its value and that tail of PLIST."
  (when (oddp (length plist))
    (wrong-type plist nil "a property list, with a value after each key"))
  (do ((tail plist (cddr tail)))
      ((or (null tail) (member (first tail) keys :test #'eq))
       (values (first tail) (second tail) tail))))
