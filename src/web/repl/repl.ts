// The REPL: a tilelisp in a worker, the entries that wait for it, and Stop.
//
// An entry is handed over only when the process asks for one, so that it is echoed in its place.
// However the process ends, a new one takes over; the files are the page's, and are not lost.
import { decodeText } from '../files/text';
import type { Assistant } from '../lisp/assistant';
import type { Prompt } from '../lisp/machine';
import type { Bytes, FileChanges, News } from '../lisp/messages';
import { askInWorker, type Files, LispProcess } from '../lisp/process';
import { type Mark, type Position, REPL_WORDS } from '../lisp/requests';
import { find, onPress, reasonOf } from '../support/elements';
import { PromptBox } from './prompt-box';
import { Transcript } from './transcript';

// Only one long step of bignum arithmetic, or of the collector, keeps Lisp from hearing of Stop.
const STOP_PATIENCE_MILLISECONDS = 3000;

/** Where in a file the text of an entry begins. */
export interface Origin {
    name: string;
    line: number;
}

interface Entry {
    text: string | null;
    origin?: Origin;
}

export interface ReplListener {
    goTo(name: string, position: Position): void;
    /** A program has changed files, which it had from `basis`. */
    wrote(changes: FileChanges<Bytes>, basis: Files): void;
}

const STATUS_TEXTS = {
    starting: 'Starting…',
    ready: 'Ready',
    running: 'Running…',
    reading: 'Waiting for input',
};

export class Repl {
    private announcePrompt = (): void => undefined;
    readonly firstPrompt = new Promise<void>((resolve) => (this.announcePrompt = resolve));
    private readonly transcript = new Transcript((name, place) => this.findPlace(name, place));
    private readonly box: PromptBox;
    private readonly waiting: Entry[] = [];
    private readonly origins = new Map<string, Origin>();
    private process: LispProcess | undefined;
    private state: keyof typeof STATUS_TEXTS = 'starting';
    private prompt: Prompt = { text: '> ', number: 0, isNested: false };
    private stopTimer: number | undefined;
    private runningTest: AbortController | undefined;

    constructor(
        private readonly module: Promise<WebAssembly.Module>,
        private readonly files: Files,
        lisp: Assistant,
        private readonly listener: ReplListener,
    ) {
        this.box = new PromptBox(lisp, {
            submit: (text) => this.enter({ text }),
            stop: () => this.stop(),
        });
        onPress('stop', () => this.stop());
        onPress('restart', () => this.restart('Lisp has been restarted.'));
        onPress('clear', () => this.transcript.clear());
    }

    async start(): Promise<void> {
        const module = await this.module;
        this.process?.end();
        const setup = { module, words: REPL_WORDS, isTerminal: true };
        this.process = new LispProcess(setup, (news) => this.hear(news));
    }

    /** Evaluates `text` as if it had been typed at the prompt. */
    evaluate(text: string, origin?: Origin): void {
        if (this.state !== 'reading') this.enter({ text, origin });
        else this.transcript.remark('A program is waiting for input. Answer it, or press Stop.');
    }

    /** Runs the checks of the file `name` in a new Lisp. Gives undefined if they did not finish. */
    async test(name: string): Promise<Mark[] | undefined> {
        const module = await this.module;
        this.runningTest?.abort();
        const running = (this.runningTest = new AbortController());
        const files = new Map(this.files);
        const hear = (news: News) => {
            if (news.kind === 'output') this.transcript.print(news.text);
            if (news.kind === 'files') this.listener.wrote(news.changes, files);
        };
        this.transcript.remark(`Testing ${name}`);
        this.showState();
        try {
            const job = { module, files, hear, signal: running.signal };
            return await askInWorker('test', { file: name }, job);
        } catch (trouble) {
            this.transcript.remark(`The test did not finish: ${reasonOf(trouble)}.`);
            return undefined;
        } finally {
            if (this.runningTest === running) this.runningTest = undefined;
            this.showState();
        }
    }

    private enter(entry: Entry): void {
        this.waiting.push(entry);
        this.handOver();
    }

    private handOver(): void {
        const isReading = this.state === 'reading';
        const entry = isReading || this.state === 'ready' ? this.waiting.shift() : undefined;
        if (entry) {
            this.transcript.echo(entry.text ?? '', isReading ? undefined : this.prompt.text);
            if (entry.origin) this.origins.set(`<repl ${this.prompt.number}>`, entry.origin);
            this.process?.type(entry.text, this.files);
            this.state = 'running';
        }
        this.showState();
    }

    private stop(): void {
        this.waiting.length = 0;
        this.runningTest?.abort();
        if (this.state === 'ready' && this.prompt.isNested) this.enter({ text: ':abort' });
        else if (this.state === 'running' || this.state === 'reading') this.interrupt();
    }

    private interrupt(): void {
        this.process?.interrupt();
        this.stopTimer ??= setTimeout(() => {
            this.restart('That could be stopped only by restarting Lisp.');
        }, STOP_PATIENCE_MILLISECONDS);
    }

    private forgetStop(): void {
        clearTimeout(this.stopTimer);
        this.stopTimer = undefined;
    }

    private restart(reason: string): void {
        this.transcript.remark(`${reason} Your files are safe; Run loads their definitions again.`);
        this.forgetStop();
        this.waiting.length = 0;
        this.origins.clear();
        this.state = 'starting';
        this.showState();
        void this.start();
    }

    private hear(news: News): void {
        switch (news.kind) {
            case 'output':
                this.transcript.print(news.text);
                break;
            case 'files':
                this.takeFiles(news.changes);
                break;
            case 'stopping':
                this.forgetStop();
                break;
            case 'prompt':
                this.prompt = news.prompt;
                this.state = 'ready';
                this.announcePrompt();
                this.handOver();
                break;
            case 'reading':
                this.state = news.isReading ? 'reading' : 'running';
                if (news.isReading) this.box.focus();
                this.handOver();
                break;
            case 'exit':
                this.replaceProcess('Lisp has exited.');
                break;
            case 'crash':
                this.replaceProcess(`Lisp has crashed (${news.reason}).`);
                break;
        }
    }

    // The editor has plain line ends, so a file that was sent back to its program might differ.
    private takeFiles(changes: FileChanges<Bytes>): void {
        this.listener.wrote(changes, this.process?.filesSent ?? this.files);
        for (const [name, bytes] of changes) {
            const text = this.files.get(name);
            if (bytes && text !== undefined && text === decodeText(bytes)) {
                this.process?.noteOwnFile(name, text);
            }
        }
    }

    // One that fails before its first prompt would only do so again.
    private replaceProcess(reason: string): void {
        if (this.state === 'starting') this.transcript.remark(`${reason} Restart tries again.`);
        else this.restart(reason);
    }

    private showState(): void {
        const state = this.runningTest && this.state === 'ready' ? 'running' : this.state;
        const status = find('status', HTMLElement);
        status.textContent = STATUS_TEXTS[state];
        status.className = state;
        // A program that has read one line may read another, so the box stays so until the prompt.
        if (this.state === 'reading') this.box.show('', 'Type a line for the program', false);
        if (this.state === 'ready') this.box.show(this.prompt.text, 'Type a form', true);
    }

    private findPlace(source: string, { line, column }: Position): (() => void) | undefined {
        const origin = this.origins.get(source) ?? { name: source.replace('/files/', ''), line: 1 };
        if (!this.files.has(origin.name)) return undefined;
        return () => this.listener.goTo(origin.name, { line: origin.line + line - 1, column });
    }
}
