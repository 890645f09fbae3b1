// Showing what `tilelisp check` finds, as the user types. A check runs the file's macros, and the
// file may have come from a stranger's link: so each check has a worker that is thrown away, and
// nothing that it writes comes back.
import { type Action, type Diagnostic, linter } from '@codemirror/lint';
import type { Extension, Text } from '@codemirror/state';

import { askInWorker, type Files } from '../lisp/process';
import type { Finding, Position } from '../lisp/requests';

const PAUSE_MILLISECONDS = 400;

// Lisp gives up sooner, and says where; this is for a check that cannot be interrupted.
const MOST_MILLISECONDS = 15_000;

/** CodeMirror counts a character such as an emoji as two. */
export function offsetOf(doc: Text, { line, column }: Position): number {
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const before = Array.from(text).slice(0, Math.max(column - 1, 0));
    return from + before.join('').length;
}

/** The fix is placed by the finding's start, which CodeMirror moves along with the text. */
function fixes(doc: Text, { start, replacement }: Finding): Action[] {
    if (!replacement) return [];
    const distanceTo = (position: Position) => offsetOf(doc, position) - offsetOf(doc, start);
    const [lead, reach] = [distanceTo(replacement.start), distanceTo(replacement.end)];
    const insert = replacement.text;
    return [
        {
            name: 'Fix',
            apply: (view, from) => {
                view.dispatch({ changes: { from: from + lead, to: from + reach, insert } });
            },
        },
    ];
}

function diagnostic(doc: Text, finding: Finding): Diagnostic {
    return {
        from: offsetOf(doc, finding.start),
        to: offsetOf(doc, finding.end),
        severity: finding.severity,
        message: finding.message + (finding.hint === null ? '' : `\nHint: ${finding.hint}`),
        actions: fixes(doc, finding),
    };
}

export class Checker {
    private running = new AbortController();

    constructor(
        private readonly module: Promise<WebAssembly.Module>,
        private readonly files: Files,
    ) {}

    /** Checks the file `name` whenever the typing pauses. */
    watch(name: string): Extension {
        return linter((view) => this.check(name, view.state.doc), { delay: PAUSE_MILLISECONDS });
    }

    private async check(file: string, doc: Text): Promise<Diagnostic[]> {
        const module = await this.module;
        this.running.abort();
        const running = (this.running = new AbortController());
        const timer = setTimeout(() => running.abort(), MOST_MILLISECONDS);
        try {
            const job = { module, files: this.files, signal: running.signal };
            const findings = await askInWorker('findings', { file }, job);
            return findings.map((finding) => diagnostic(doc, finding));
        } catch {
            const message = 'The check of this file did not finish.';
            return running === this.running ? [{ from: 0, to: 0, severity: 'info', message }] : [];
        } finally {
            clearTimeout(timer);
        }
    }
}
