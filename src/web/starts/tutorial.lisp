;;;; Your notes on the tutorial.
;;;;
;;;; Under each example, "Run example" evaluates it at the prompt, and
;;;; "Copy to editor" adds it to this file, where you can change it.
;;;; Ctrl+Enter evaluates the form at the cursor.
