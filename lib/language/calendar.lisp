;;;; Universal times, which count seconds from the start of 1900, to and from dates.

(defconstant internal-time-units-per-second 1000000
  "The units of GET-INTERNAL-REAL-TIME and GET-INTERNAL-RUN-TIME in a second.")

(defconstant +seconds-per-day+ (* 24 60 60))

(defun day-number (date month year)
  "Returns the days from 1 January 1900 to that date."
  ;; With years that start in March, the leap day comes last and the months follow a pattern.
  (multiple-value-bind (year month) (floor (+ (* 12 year) month -3) 12)
    (+ (* 365 year) (floor year 4) (- (floor year 100)) (floor year 400)
       (floor (+ (* 153 month) 2) 5) date -693902)))

(defun day-date (days)
  "Returns the date, month and year that are DAYS after 1 January 1900."
  (do ((months (+ (* 12 1900) (floor (* days 4800) 146097) 1) (1- months)))
      (nil)
    (multiple-value-bind (year month) (floor months 12)
      (let ((start (day-number 1 (1+ month) year)))
        (when (<= start days) (return (values (1+ (- days start)) (1+ month) year)))))))

(defun decode-universal-time (time &optional zone)
  "Returns TIME's second, minute, hour, date, month, year, weekday, summer time flag and zone."
  (multiple-value-bind (offset summer) (if zone (* zone -3600) (local-offset time))
    (multiple-value-bind (days seconds) (floor (+ time offset) +seconds-per-day+)
      (multiple-value-call #'values
        (mod seconds 60) (mod (floor seconds 60) 60) (values (floor seconds 3600)) (day-date days)
        (mod days 7) summer (+ (/ offset -3600) (if summer 1 0))))))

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
  (let ((time (+ second (* 60 minute) (* 3600 hour)
                 (* +seconds-per-day+ (day-number date month (full-year year))))))
    (if zone
        (+ time (* zone 3600))
        (- time (local-offset (max 0 (- time (local-offset time))))))))
