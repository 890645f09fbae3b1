#!/usr/bin/env bash
# docs/language.md is right about which names there are: what it lists as present is defined, and
# the standard names that are not defined are exactly those that it lists as left out.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# Prints the names in the second column of the table under the heading $1.
names_under() {
    sed -n "/^## $1\$/,/^## /p" "$ROOT/docs/language.md" | grep '^|' | cut -d'|' -f3 |
        grep -o "\`[^\`]*\`" | tr -d '`'
}

cat >names.lisp <<END
(defparameter *present* '($(names_under 'What is there')))
(defparameter *left-out* '($(names_under 'What is left out')))

;; These have a meaning only inside some other form.
(defparameter *syntax*
  (append lambda-list-keywords
          '(declare declaration dynamic-extent ftype ignorable ignore inline notinline optimize
            special type compilation-speed debug safety space speed otherwise satisfies
            compiler-macro standard structure variable)))

;; LOGICAL-PATHNAME is a type with no members, but not a function.
(defun definedp (name)
  (or (fboundp name) (boundp name)
      (and (not (eq name 'logical-pathname)) (ignore-errors (typep 0 name) t))))

(defun complain (what names)
  (when names (format t "~a: ~a~%" what names)))

(complain "listed as present, but undefined" (remove-if #'definedp *present*))
(complain "listed as left out, but defined" (remove-if-not #'definedp *left-out*))
(complain "undefined, but not listed as left out"
          (loop for name being the external-symbols of :common-lisp
                unless (or (definedp name) (member name *left-out*) (member name *syntax*))
                  collect name))
(complain "without a docstring"
          (loop for name being the external-symbols of :common-lisp
                when (and (fboundp name) (not (special-operator-p name))
                          (not (documentation name 'function)))
                  collect name))
(format t "~:[no names found~;checked~]~%" (and *present* *left-out*))
END

run names.lisp
expect_status 0
expect_output checked

finish
