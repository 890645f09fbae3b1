;;;; JSON and YAML as Lisp data.

;;; Reading JSON
(sys::parse-json "{\"b\": [1, -2.5, true, null], \"a\": {}}")
;=> (:OBJECT ("b" 1 -2.5d0 :TRUE :NULL) ("a" :OBJECT))
(sys::parse-json "[]") ;=> NIL
(map 'list #'char-code (sys::parse-json "\"\\u00e9\\u0000\\ud83d\\ude00\"")) ;=> (233 0 128512)
(sys::parse-json (format nil "[1,~%2,]")) ;!! line 2
(handler-case (sys::parse-json "") (parse-error () :malformed)) ;=> :MALFORMED
(sys::json-field (sys::parse-json "{\"a\": {\"b\": 7}}") "a" "b") ;=> 7
(sys::json-field (sys::parse-json "{\"a\": [1]}") "a" "b") ;=> NIL

;;; Writing JSON
(sys::json-text (sys::json-object "z" '(1 1/10 ()) "a" :false)) ;=> "{\"z\":[1,0.1,[]],\"a\":false}"
(sys::json-text (map 'string #'code-char '(34 10 0 233))) ;=> "\"\\\"\\n\\u0000é\""
(char-code (char (sys::json-text (string (code-char #xDCE9))) 1)) ;=> 65533
(sys::json-text '(1 (symbol))) ;!! SYMBOL cannot be written as JSON

;;; YAML
(sys::parse-yaml (format nil "a:~%  - 'O''Neil'~%  - !binary Sm9zw6k=~%  - \"Zo\\xE9\"~%b: 1"))
;=> (:OBJECT ("a" "O'Neil" "José" "Zoé") ("b" . "1"))
(sys::parse-yaml "") ;=> :NULL
(sys::parse-yaml (format nil "a: 1~%b: [2")) ;!! did not find expected
