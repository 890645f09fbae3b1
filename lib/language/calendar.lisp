;;;; Universal times, which count seconds from the start of 1900, to and from dates.

(defconstant internal-time-units-per-second 1000000
  "The units of GET-INTERNAL-REAL-TIME and GET-INTERNAL-RUN-TIME in a second.")

(defconstant +seconds-per-hour+ (* 60 60))
(defconstant +seconds-per-day+ (* 24 +seconds-per-hour+))
(defconstant +days-per-year+ (+ 365 1/4 -1/100 1/400) "The average, with the leap days.")

(defun days-since-year-zero (date month year)
  "Returns the days from the last of February in the year 0 to that date."
  ;; With years that start in March, the leap day comes last. The months then have 31, 30, 31, 30
  ;; and 31 days over and over, which is 153 days in every five.
  (multiple-value-bind (years months) (floor (+ (* 12 year) (- month 3)) 12)
    (let ((leap-days (+ (floor years 4) (- (floor years 100)) (floor years 400))))
      (+ (* 365 years) leap-days (floor (+ (* 153 months) 2) 5) date))))

(defun day-number (date month year)
  "Returns the days from 1 January 1900 to that date."
  (- (days-since-year-zero date month year) (days-since-year-zero 1 1 1900)))

(defun day-date (days)
  "Returns the date, month and year that are DAYS after 1 January 1900."
  ;; The average year gives a month that is a little too late, from which this steps back.
  (loop for months downfrom (+ (* 12 1900) (floor (* 12 days) +days-per-year+) 1)
        do (multiple-value-bind (year month) (floor months 12)
             (let ((start (day-number 1 (1+ month) year)))
               (when (<= start days)
                 (return (values (1+ (- days start)) (1+ month) year)))))))

(defun decode-universal-time (time &optional zone)
  "Returns TIME's second, minute, hour, date, month, year, weekday, summer time flag and zone."
  (multiple-value-bind (offset summer)
      (if zone (- (* zone +seconds-per-hour+)) (local-offset time))
    (multiple-value-bind (days seconds) (floor (+ time offset) +seconds-per-day+)
      (multiple-value-bind (date month year) (day-date days)
        (let ((second (mod seconds 60))
              (minute (mod (floor seconds 60) 60))
              (hour (floor seconds +seconds-per-hour+))
              (weekday (mod days 7))    ; 1900 began on a Monday, which is 0
              (winter-zone (- (if summer 1 0) (/ offset +seconds-per-hour+))))
          (values second minute hour date month year weekday summer winter-zone))))))

(defun get-decoded-time ()
  "Returns the parts of the present time, as DECODE-UNIVERSAL-TIME does."
  (decode-universal-time (get-universal-time)))

(defun full-year (year)
  "Returns YEAR, or if it has two digits the nearest year that ends in them."
  (if (< year 100)
      (+ year (* 100 (ceiling (- (nth-value 5 (get-decoded-time)) 50 year) 100)))
      year))

(defun encode-universal-time (second minute hour date month year &optional zone)
  "Returns the universal time of that moment: local, or ZONE hours west of Greenwich."
  (loop for value in (list second minute hour date month)
        for (name low high) in '(("second" 0 59) ("minute" 0 59) ("hour" 0 23) ("date" 1 31)
                                 ("month" 1 12))
        unless (and (integerp value) (<= low value high))
          do (wrong-type value `(integer ,low ,high) (format nil "a valid ~a" name)))
  (let ((time (+ second (* 60 minute) (* +seconds-per-hour+ hour)
                 (* +seconds-per-day+ (day-number date month (full-year year))))))
    (if zone
        (+ time (* zone +seconds-per-hour+))
        (- time (local-offset (max 0 (- time (local-offset time))))))))
