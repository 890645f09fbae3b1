#!/usr/bin/env bash
# Real editors drive the language server, each set up just as docs/editors.md says.
# `scripts/test editors` installs them and runs this.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/../cli/harness.sh"
needs nvim emacs

mkdir "$SCRATCH/bin"
ln -s "$TILELISP" "$SCRATCH/bin/tilelisp"
PATH=$SCRATCH/bin:$PATH
export LC_ALL=C.UTF-8

# set_up_for LANGUAGE: prints the manual's block of that language.
set_up_for() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$ROOT/docs/editors.md"; }

printf '%s\r\n' '(defun twice (tiles)' '  "Doubles TILES."' '  (append tiles tiles))' '' \
    '(defun size (board)' '(list "é😀" (lenght (twice board))))' >homework.lsp

set_up_for lua >init.lua
run_command nvim --headless -n -i NONE -u init.lua homework.lsp -S "$ROOT/tests/editors/neovim.lua"
expect_status 0
expect_output passed

set_up_for elisp >init.el
run_command emacs --batch --funcall package-initialize --load init.el homework.lsp \
    --load "$ROOT/tests/editors/emacs.el"
expect_status 0
expect_output passed

finish
