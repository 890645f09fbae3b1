// The page's handle on a tilelisp in a worker.
import source from 'worker-source';

import type { FileChanges, News, Order } from './messages';
import { requestText, SERVING_WORDS, type SlowRequests } from './requests';

// The worker's code comes with the page's, so the two are always of one version.
const workerAddress = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));

export type Files = ReadonlyMap<string, string>;
export type Listener = (news: News) => void;

/** The file is compressed already, since not every host would do that. */
export async function loadModule(address: string): Promise<WebAssembly.Module> {
    const response = await fetch(address);
    if (!response.ok || !response.body) throw new Error(`${address}: status ${response.status}`);
    const bytes = response.body.pipeThrough(new DecompressionStream('gzip'));
    const headers = { 'Content-Type': 'application/wasm' };
    return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

export interface Setup {
    module: WebAssembly.Module;
    /** The command line. */
    words: string[];
    isTerminal?: boolean;
    files?: Files;
}

export class LispProcess {
    private readonly worker = new Worker(workerAddress);
    /** The page's files, as the process was last given them. */
    filesSent: Files = new Map();

    constructor({ module, words, isTerminal = false, files = new Map() }: Setup, hear: Listener) {
        this.worker.onmessage = ({ data }: MessageEvent<News>) => {
            if (data.kind === 'exit' || data.kind === 'crash') this.end();
            hear(data);
            if (data.kind === 'output') this.send({ kind: 'shown' });
        };
        this.worker.onerror = ({ message }) => {
            this.end();
            hear({ kind: 'crash', reason: message });
        };
        this.sendFiles(files);
        this.send({ kind: 'start', module, words, isTerminal });
    }

    /** Answers the prompt or the reading with `text`, once the process has these `files`. */
    type(text: string | null, files: Files): void {
        this.sendFiles(files);
        this.send({ kind: 'input', text });
    }

    /** Notes that the process has this text already, having written it itself. */
    noteOwnFile(name: string, text: string): void {
        this.filesSent = new Map(this.filesSent).set(name, text);
    }

    /** Does what Ctrl-C does at a terminal. */
    interrupt(): void {
        this.send({ kind: 'stop' });
    }

    end(): void {
        this.worker.onmessage = null;
        this.worker.terminate();
    }

    private sendFiles(files: Files): void {
        const changes: FileChanges<string> = new Map();
        for (const name of new Set([...this.filesSent.keys(), ...files.keys()])) {
            const text = files.get(name);
            if (text !== this.filesSent.get(name)) changes.set(name, text ?? null);
        }
        this.filesSent = new Map(files);
        this.send({ kind: 'files', changes });
    }

    private send(order: Order): void {
        this.worker.postMessage(order);
    }
}

export interface Job {
    module: WebAssembly.Module;
    files?: Files;
    /** Hears of what the job prints and writes. */
    hear?: Listener;
    signal?: AbortSignal;
}

/** Puts a request to a new process, and throws that away. Fails if it ends without an answer. */
export function askInWorker<Kind extends keyof SlowRequests>(
    kind: Kind,
    given: SlowRequests[Kind]['given'],
    { module, files = new Map(), hear, signal }: Job,
): Promise<SlowRequests[Kind]['answer']> {
    return new Promise((resolve, reject) => {
        const process = new LispProcess({ module, words: SERVING_WORDS }, (news) => {
            hear?.(news);
            if (news.kind === 'reading' && news.isReading) process.type(null, files);
            if (news.kind === 'exit') reject(new Error('the program exited before its end'));
            if (news.kind === 'crash') reject(new Error(news.reason));
            if (news.kind !== 'prompt' || news.prompt.text === '') return;
            process.end();
            resolve(JSON.parse(news.prompt.text) as SlowRequests[Kind]['answer']);
        });
        process.type(requestText(kind, given), files);
        signal?.addEventListener('abort', () => {
            process.end();
            reject(new Error('it was stopped'));
        });
    });
}
