;;;; tilelisp tables: lists, builds, verifies and clears the cache of pattern tables.

(defun describe-bytes (bytes)
  "Returns a size for people to read."
  (loop for unit in '("KiB" "MiB" "GiB")
        for amount = (/ bytes 1024.0) then (/ amount 1024)
        when (or (< amount 1024) (string= unit "GiB"))
          return (format nil "~,1f ~a" amount unit)))

(defun describe-table-set (tables)
  "Returns the number and the total size of TABLES, in words."
  (format nil "~d table~:p, ~a" (length tables)
          (describe-bytes (loop for table in tables sum (getf table :bytes)))))

(defun print-table-list (tables)
  "Prints a line for each of TABLES, and their total."
  (let ((width (loop for table in tables maximize (length (getf table :name)))))
    (when tables
      (format t "~va  shape  tiles        size  state~%" width "file"))
    (dolist (table tables)
      (destructuring-bind (&key name rows columns tiles bytes state &allow-other-keys) table
        (format t "~va  ~5a  ~5d  ~10@a  ~(~a~)~%" width name (format nil "~dx~d" rows columns)
                tiles (describe-bytes bytes) state))))
  (format t "~a~@[ in ~a~]~%" (if tables (describe-table-set tables) "no tables")
          (tables-directory)))

(defun report-verification (tables)
  "Prints TABLES, and returns the status 1 if any is bad."
  (let ((bad (count :good tables :key (lambda (table) (getf table :state)) :test-not #'eq)))
    (print-table-list tables)
    (when (plusp bad)
      (complain "tilelisp" "error" "~d bad table~:p: run tilelisp tables clear, or build SIZE" bad))
    (min bad 1)))

(defun parse-table-size (text)
  "Returns the rows and columns that TEXT gives, as in 4 or 3x4."
  (let ((sides (mapcar #'parse-decimal (split-text (string-downcase text) #\x))))
    (unless (and (<= (length sides) 2) (every (lambda (side) (typep side '(integer 2))) sides))
      (usage-error "the size is a width such as 4, or a shape such as 3x4, not ~s" text))
    (let ((shape (list (first sides) (first (last sides)))))
      (when (> (apply #'* shape) 25)
        (usage-error "pattern tables are for boards of up to 25 cells, and ~{~dx~d~} has ~d"
                     shape (apply #'* shape)))
      shape)))

(defun build-tables-of-size (size options)
  "Builds the tables for SIZE, a string, and the goal in OPTIONS."
  (let ((goal (handler-case (resolve-goal (goal-board (parse-table-size size))
                                          (option-value options :goal))
                (board-error (condition) (usage-error "--goal: ~a" condition)))))
    (build-tables goal (option-value options :threads))))

(defun manage-tables (options operands)
  "Does what OPERANDS ask, and returns the exit status."
  (apply-common-options options :timeout :memory)
  (destructuring-bind (&optional (action "list") &rest more) operands
    (flet ((action-is (name) (string= action name)))
      (cond ((notany #'action-is '("list" "build" "verify" "clear"))
             (usage-error "tables takes list, build SIZE, verify or clear, not ~s" action))
            ((action-is "build")
             (unless (= (length more) 1)
               (usage-error "tables build needs one size, as in: tilelisp tables build 4"))
             (build-tables-of-size (first more) options)
             (print-table-list (list-tables))
             0)
            (more (usage-error "tables ~a takes nothing more, not ~s" action (first more)))
            ((or (option-value options :goal) (option-value options :threads))
             (usage-error "--goal and --threads are only for tables build"))
            ((action-is "list") (print-table-list (list-tables)) 0)
            ((action-is "verify") (report-verification (verify-tables)))
            (t (format t "deleted ~a~%" (describe-table-set (clear-tables))) 0)))))

(define-command "tables" #'manage-tables
  :operands "[list|build SIZE|verify|clear]"
  :summary "list, build, verify or clear the pattern tables"
  :about "Manage the pattern tables that make large boards quick to solve.

  list         show the tables in the cache (the default)
  build SIZE   build those for a width such as 4 or 5, or for a shape such as 3x4
  verify       check each table against its checksum
  clear        delete them all; they are rebuilt when needed"
  :options (list (goal-option "the goal to build for; blank-first is the default")
                 (count-option :threads "N" "threads to build with (default: one for each core)")
                 (common-option :timeout)
                 (common-option :memory))
  :notes "The cache is the folder TILELISP_CACHE, or else tilelisp in the XDG cache folder.")
