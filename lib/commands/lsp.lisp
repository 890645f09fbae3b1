;;;; tilelisp lsp

(defun run-lsp-command (options operands)
  "Serves an editor, and returns the exit status."
  (when operands
    (usage-error "lsp takes no files; the editor sends them"))
  (apply-common-options options :bare :clisp)
  (apply-check-limits options)
  (serve-editor)
  (if (eq *server-state* :shut-down) 0 1))

(define-command "lsp" #'run-lsp-command
  :operands ""
  :summary "serve an editor, by the Language Server Protocol"
  :about "Gives an editor the findings of check as you type, and completion, help, definitions,
references and indentation. The editor starts it, and talks to it on standard input and output."
  :options (list* (flag-option :stdio "has no effect; some editors give it to every server")
                  (common-option :bare)
                  (common-option :clisp)
                  (check-limit-options))
  :notes "The manual's page on editors has the set-up for VS Code, Neovim and Emacs.")
