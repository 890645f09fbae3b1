// The editor. It shows one file of the workspace at a time, and writes each change there at once.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { diagnosticCount, lintGutter, lintKeymap, openLintPanel } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import {
    drawSelection,
    EditorView,
    highlightActiveLineGutter,
    highlightSpecialChars,
    keymap,
    lineNumbers,
} from '@codemirror/view';

import { plainLines } from '../files/text';
import type { Workspace } from '../files/workspace';
import type { Assistant } from '../lisp/assistant';
import type { Mark, Position } from '../lisp/requests';
import { find, onPress } from '../support/elements';
import { type Checker, offsetOf } from './findings';
import { indentLines, lispMode } from './lisp-mode';
import { setMarks, testMarks } from './marks';

export interface EditorListener {
    opened(name: string): void;
    runFile(): void;
    runForm(): void;
}

export function isLispName(name: string): boolean {
    return /\.(lisp|lsp|cl|l|asd)$|^[^.]*$/i.test(name);
}

export class Editor {
    name = '';
    private readonly view = new EditorView({ parent: find('editor', HTMLElement) });
    private readonly findingsButton = onPress('findings', () => openLintPanel(this.view));
    /** The cursor and the history of each file that is not on view. */
    private readonly states = new Map<string, EditorState>();

    constructor(
        private readonly workspace: Workspace,
        private readonly lisp: Assistant,
        private readonly checker: Checker,
        private readonly listener: EditorListener,
    ) {
        onPress('indent', () => indentLines(this.view, lisp, 1, this.view.state.doc.lines));
    }

    get text(): string {
        return this.view.state.doc.toString();
    }

    open(name: string): void {
        if (this.workspace.files.has(this.name)) this.states.set(this.name, this.view.state);
        else this.states.delete(this.name);
        this.name = name;
        const doc = this.workspace.files.get(name) ?? '';
        const extensions = this.extensions(name);
        this.view.setState(this.states.get(name) ?? EditorState.create({ doc, extensions }));
        this.follow();
        this.showFindingCount();
        this.listener.opened(name);
    }

    /** Takes in what another tab or a program has done to the file. It can be undone. */
    follow(): void {
        const [old, text] = [this.text, plainLines(this.workspace.files.get(this.name) ?? '')];
        if (old === text) return;
        let from = 0;
        while (old[from] === text[from]) from++;
        this.view.dispatch({ changes: { from, to: old.length, insert: text.slice(from) } });
    }

    focus(): void {
        this.view.focus();
    }

    goTo(position: Position): void {
        const anchor = offsetOf(this.view.state.doc, position);
        const effects = EditorView.scrollIntoView(anchor, { y: 'center' });
        this.view.dispatch({ selection: { anchor }, effects });
        this.focus();
    }

    append(text: string): void {
        const from = this.view.state.doc.length;
        const insert = `${from === 0 ? '' : '\n'}${text}`;
        const selection = { anchor: from + insert.length };
        this.view.dispatch({ changes: { from, insert }, selection, scrollIntoView: true });
    }

    showMarks(marks: Mark[]): void {
        this.view.dispatch({ effects: setMarks.of(marks) });
    }

    /** The top-level form that the cursor is in or after. */
    formAtCursor(): { text: string; line: number } | undefined {
        const { head } = this.view.state.selection.main;
        const [before, after] = [this.text.slice(0, head), this.text.slice(head)];
        return this.lisp.ask('form', { before, after }) ?? undefined;
    }

    private showFindingCount(): void {
        const count = diagnosticCount(this.view.state);
        this.findingsButton.hidden = count === 0;
        this.findingsButton.textContent = count === 1 ? '1 warning' : `${count} warnings`;
    }

    private extensions(name: string): Extension {
        const bind = (key: string, action: () => void) => ({ key, run: () => (action(), true) });
        return [
            keymap.of([
                bind('Mod-Enter', () => this.listener.runForm()),
                bind('Shift-Mod-Enter', () => this.listener.runFile()),
                bind('Mod-s', () => undefined), // it is saved already
            ]),
            lineNumbers(),
            isLispName(name) ? [lispMode(this.lisp), this.checker.watch(name)] : [],
            [lintGutter(), testMarks, highlightActiveLineGutter()],
            [history(), drawSelection(), highlightSpecialChars(), bracketMatching()],
            keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
            EditorView.lineWrapping,
            EditorState.tabSize.of(8),
            EditorView.contentAttributes.of({
                'aria-label': 'Editor',
                'aria-describedby': 'editor-keys',
            }),
            EditorView.updateListener.of(({ docChanged }) => {
                if (docChanged) this.workspace.write(name, this.text);
                this.showFindingCount();
            }),
        ];
    }
}
