;;;; The Language Server Protocol's messages on standard input and output, and its names for files.

(defun read-content-length ()
  "Reads the header of a message, and returns the size that it gives. Returns NIL at the end of the
input."
  (loop with field = "content-length:" and size = nil
        for line = (or (read-line *standard-input* nil) (return nil))
        until (string= line "")
        do (when (text-at-p field (string-downcase line))
             (setq size (parse-integer line :start (length field) :junk-allowed t)))
        finally (unless (and size (>= size 0))
                  (error "a message has no Content-Length; lsp is for an editor to start"))
                (read-byte *standard-input* nil) ; READ-LINE has stopped between the CR and the LF
                (return size)))

(defun read-message-text ()
  "Returns the JSON text of the next message, or NIL at the end of the input."
  (let ((size (read-content-length)))
    (and size (or (read-exact-text *standard-input* size) ""))))

(defun message-waiting-p ()
  "True if there is input, or its end, to be read at once."
  (or (listen *standard-input*) (ready-channel '(0) 0)))

(defun write-message (&rest keys-and-values)
  "Sends the editor a message with these fields."
  (let ((text (json-text (apply #'json-object "jsonrpc" "2.0" keys-and-values))))
    (format t "Content-Length: ~d~c~%~c~%" (length (encode-utf-8 text)) #\Return #\Return)
    (write-exact-text text *standard-output*)
    (finish-output)))

(defun notify-editor (method &rest keys-and-values)
  "Sends the notification METHOD, with these parameters."
  (write-message "method" method "params" (apply #'json-object keys-and-values)))

;;; URIs

(defun percent-decode (text)
  "Returns TEXT with each escape such as %20 replaced by the byte that it stands for."
  (destructuring-bind (plain &rest escaped) (split-text text #\%)
    (decode-utf-8 (append (encode-utf-8 plain)
                          (loop for part in escaped
                                collect (parse-integer part :end 2 :radix 16)
                                append (encode-utf-8 (subseq part 2)))))))

(defun percent-encode (text)
  "Returns TEXT with an escape for each byte that a URI's path cannot hold."
  (with-output-to-string (out)
    (dolist (byte (encode-utf-8 text))
      (let ((character (code-char byte)))
        (if (and (< byte 128) (or (alphanumericp character) (find character "/-._~")))
            (write-char character out)
            (format out "%~2,'0X" byte))))))

(defun uri-file (uri)
  "Returns the name of the file that URI stands for, or NIL if it is of another kind."
  (when (and (stringp uri) (text-at-p "file://" uri))
    (let ((path (position #\/ uri :start (length "file://"))))
      (and path (percent-decode (subseq uri path))))))

(defun file-uri (file)
  "Returns the URI of the absolute name FILE."
  (concatenate 'string "file://" (percent-encode file)))
