# shellcheck shell=bash
# Bash completion for tilelisp. Commands, options and their values are read from --help, so they
# cannot fall out of step.

_tilelisp() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 commands command='' help word choices=''
    commands=$("$program" --help 2>/dev/null | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && " ${commands//$'\n'/ } " == *" $word "* ]] && command=$word
    done
    help=$("$program" ${command:+"$command"} --help 2>/dev/null | sed 's/^  -., /  /')
    case $command:$previous:$current in
    *:-*:[!-]* | *:-*:) choices=$(awk -v o="$previous" '$1 == o && $2 ~ /\|/ { print $2 }' <<<"$help" |
        tr '|' '\n' | grep '^[a-z]') ;;
    *:*:-*) choices=$(awk '/^  --/ { print $1 }' <<<"$help") ;;
    tables:tables:*) choices='list build verify clear' ;;
    tables:build:*) choices='4 5' ;;
    esac
    COMPREPLY=()
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
        compgen -W "$choices" -- "$current"
        if ((COMP_CWORD == 1)); then
            compgen -W "$commands" -- "$current"
            compgen -f -- "$current"
        fi
    )
}

complete -o default -o filenames -F _tilelisp tilelisp
