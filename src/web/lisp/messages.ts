// What the page and a worker tell each other.
import type { Prompt } from './machine';

/** The new contents of files, by name. Null is for one that has been deleted. */
export type FileChanges<Contents> = Map<string, Contents | null>;
export type Bytes = Uint8Array<ArrayBuffer>;

export type Order =
    | { kind: 'start'; module: WebAssembly.Module; words: string[]; isTerminal: boolean }
    | { kind: 'files'; changes: FileChanges<string> }
    /** Answers the last prompt or reading. Null is the end of the input. */
    | { kind: 'input'; text: string | null }
    | { kind: 'stop' }
    /** The last output has been taken in, so the program may print more. */
    | { kind: 'shown' };

export type News =
    | { kind: 'output'; text: string }
    | { kind: 'files'; changes: FileChanges<Bytes> }
    | { kind: 'prompt'; prompt: Prompt }
    /** Tells whether the program now waits for a line of standard input. */
    | { kind: 'reading'; isReading: boolean }
    /** The program has been told of Stop. */
    | { kind: 'stopping' }
    | { kind: 'exit'; status: number }
    | { kind: 'crash'; reason: string };
