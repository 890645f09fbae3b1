// What CodeMirror knows of Lisp. The colours are its own; the rest it asks of tilelisp, so that the
// page indents as `tilelisp indent` and the language server do.
import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import {
    HighlightStyle,
    StreamLanguage,
    type StringStream,
    syntaxHighlighting,
} from '@codemirror/language';
import { commonLisp } from '@codemirror/legacy-modes/mode/commonlisp';
import type { Extension } from '@codemirror/state';
import { type Command, type EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';

import type { Assistant } from '../lisp/assistant';

/** The characters of a name, up to the end of a text. */
export const NAME_AT_END = /[^\s()'"`,;#]+$/;

const colours = HighlightStyle.define([
    { tag: tags.comment, class: 'comment' },
    { tag: tags.keyword, class: 'keyword' },
    { tag: tags.string, class: 'string' },
    { tag: [tags.number, tags.atom], class: 'constant' },
    { tag: tags.definition(tags.variableName), class: 'definition' },
    { tag: [tags.bracket, tags.meta], class: 'bracket' },
]);

const MORE_KEYWORDS = /^(and|or|loop|lambda|let\*|setf|return)$/;

/** Adds to CodeMirror's colours some operators that it lacks, and the names being defined. */
function readToken(stream: StringStream, state: unknown): string | null {
    const kind = commonLisp.token(stream, state);
    if (kind !== 'variableName') return kind;
    const before = stream.string.slice(Math.max(stream.start - 20, 0), stream.start);
    if (/\(def[a-z]+ $/.test(before)) return 'variableName.definition';
    return before.endsWith('(') && MORE_KEYWORDS.test(stream.current()) ? 'keyword' : kind;
}

/** Indents the lines from `first` to `last`. */
export function indentLines(view: EditorView, lisp: Assistant, first: number, last: number): void {
    const { doc, selection } = view.state;
    const shifts = lisp.ask('shifts', { text: doc.toString(), first, last }) ?? [];
    const changes = view.state.changes(
        shifts.map(({ line, blanks, column }) => {
            const { from } = doc.line(line);
            return { from, to: from + blanks, insert: ' '.repeat(column) };
        }),
    );
    view.dispatch({ changes, selection: selection.map(changes, 1), userEvent: 'input.indent' });
}

/** Puts `lead` and the right indentation in place of the text from `from` to `to`. */
function indentAt(view: EditorView, lisp: Assistant, from: number, to: number, lead: string): void {
    const column = lisp.ask('indentation', { text: view.state.sliceDoc(0, from) + lead });
    const isInCode = typeof column === 'number';
    const blanks = isInCode ? view.state.sliceDoc(to, view.state.doc.lineAt(to).to) : '';
    const insert = lead + ' '.repeat(column ?? 0);
    view.dispatch({
        changes: { from, to: to + blanks.length - blanks.trimStart().length, insert },
        selection: { anchor: from + insert.length },
        scrollIntoView: true,
        userEvent: 'input',
    });
}

function breakLine(lisp: Assistant): Command {
    return (view) => {
        const { from, to } = view.state.selection.main;
        indentAt(view, lisp, from, to, '\n');
        return true;
    };
}

function indentSelection(lisp: Assistant): Command {
    return (view) => {
        const { doc, selection } = view.state;
        const [first, last] = [doc.lineAt(selection.main.from), doc.lineAt(selection.main.to)];
        if (selection.main.empty && first.text.trim() === '') {
            indentAt(view, lisp, first.from, first.from, '');
        } else {
            indentLines(view, lisp, first.number, last.number);
        }
        return true;
    };
}

/** Offers tilelisp's names, and the other words of the file. */
function completeName(lisp: Assistant): CompletionSource {
    return (context) => {
        const word = context.matchBefore(NAME_AT_END);
        if (!word) return null;
        const own = context.state.doc.toString().split(/[\s()'"`,;#]+/);
        const names = new Set([
            ...own.filter((name) => name.startsWith(word.text) && name !== word.text),
            ...(lisp.ask('completions', { prefix: word.text }) ?? []),
        ]);
        return { from: word.from, options: [...names].map((label) => ({ label })) };
    };
}

export function lispMode(lisp: Assistant): Extension {
    return [
        StreamLanguage.define({ ...commonLisp, token: readToken, indent: () => null }),
        syntaxHighlighting(colours),
        autocompletion({ override: [completeName(lisp)], activateOnTyping: false, icons: false }),
        keymap.of([
            { key: 'Enter', run: breakLine(lisp) },
            { key: 'Tab', run: indentSelection(lisp) },
        ]),
    ];
}
