// What can be asked of lib/page/requests.lisp, and what it answers. Lines and columns count from 1,
// and a column counts Unicode characters.

export interface Position {
    line: number;
    column: number;
}

export interface Finding {
    severity: 'error' | 'warning';
    start: Position;
    end: Position;
    message: string;
    hint: string | null;
    replacement: { start: Position; end: Position; text: string } | null;
}

export interface Mark {
    line: number;
    verdict: 'pass' | 'fail' | 'skip';
}

/** The `blanks` that begin a line should become `column` spaces. */
export interface Shift {
    line: number;
    blanks: number;
    column: number;
}

/** These are quick, and run nothing of the user's. */
export interface QuickRequests {
    finished: { given: { text: string }; answer: boolean };
    indentation: { given: { text: string }; answer: number | null };
    shifts: { given: { text: string; first: number; last: number }; answer: Shift[] };
    completions: { given: { prefix: string }; answer: string[] };
    form: {
        given: { before: string; after: string };
        answer: { text: string; line: number } | null;
    };
    solver: { given: { text: string }; answer: 'ida*' | 'astar' | null };
    shuffle: { given: { size: number; moves: number }; answer: number[] };
}

/** Each of these gets a worker of its own, which is then thrown away. */
export interface SlowRequests {
    solution: { given: { board: number[] }; answer: number[] };
    findings: { given: { file: string }; answer: Finding[] };
    test: { given: { file: string }; answer: Mark[] };
}

export const SERVING_WORDS = ['-e', '(sys::serve-page)'];
export const REPL_WORDS = ['-e', '(sys::announce-browser)', '-i'];

export function requestText(ask: string, given: object): string {
    return JSON.stringify({ ask, ...given });
}

/** Returns `text` as a Lisp string. */
export function quoted(text: string): string {
    return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
