// One running tilelisp: the other side of src/os/host.h. It computes only within `run`, and does no
// waiting of its own, so that a worker and the page's own thread can both drive it.
import createRuntime, { type FileSystem, type Runtime } from 'tilelisp-emscripten';

import { type AsyncifyExports, Pauser } from './asyncify';

// In the order of Want and Event in host.h.
const WANTS = ['nothing', 'input', 'entry'] as const;
const EVENTS = ['none', 'ready', 'stop'] as const;
export type Want = (typeof WANTS)[number];
export type MachineEvent = (typeof EVENTS)[number];

export interface Wait {
    kind: 'wait';
    want: Want;
    milliseconds: number;
}

export interface Exit {
    kind: 'exit';
    status: number;
}

export interface Prompt {
    text: string;
    /** Errors call the entry that answers this prompt <repl NUMBER>. */
    number: number;
    /** True within a program, as at a break. */
    isNested: boolean;
}

interface Exports extends AsyncifyExports {
    __main_argc_argv: (count: number, words: bigint) => number;
    descend: (most: number) => void;
}

const ENVIRONMENT = { TERM: 'xterm', TILELISP_CACHE: '/tmp/tables' };
const WINDOW = { ops: { ioctl_tiocgwinsz: () => [24, 80] } };
const END_OF_INPUT = null;

export class Machine {
    /** The last prompt that was asked for. */
    prompt: Prompt = { text: '', number: 0, isNested: false };
    files!: FileSystem;

    private wasm!: Exports;
    private pauser!: Pauser;
    private main!: () => void;
    private wait: Wait | undefined; // unless the pause is only for the collector
    private event: MachineEvent = 'none';
    private entry: Uint8Array | typeof END_OF_INPUT = END_OF_INPUT;
    private input: (number | typeof END_OF_INPUT)[] = []; // backwards
    private output: number[] = [];
    private readonly decoder = new TextDecoder();

    /** Makes a machine that will run with the command line `words`. */
    static async create(
        module: WebAssembly.Module,
        words: string[],
        isTerminal: boolean,
    ): Promise<Machine> {
        const machine = new Machine();
        machine.files = (await machine.instantiate(module)).FS;
        for (const descriptor of isTerminal ? [0, 1, 2] : []) {
            machine.files.getStream(descriptor).tty = WINDOW;
        }
        machine.pauser = new Pauser(machine.wasm);
        const addresses = ['tilelisp', ...words].map((word) => machine.store(encode(`${word}\0`)));
        const list = machine.store(new Uint8Array(BigUint64Array.of(...addresses, 0n).buffer));
        machine.main = () => machine.wasm.__main_argc_argv(addresses.length, list);
        return machine;
    }

    /** Goes on, with `event` as what has ended the last wait, until the next wait or the end. */
    run(event: MachineEvent): Wait | Exit {
        this.event = event;
        try {
            for (;;) {
                this.pauser.enter(this.main);
                if (this.wait) return this.wait;
            }
        } catch (ending) {
            if (isExit(ending)) return { kind: 'exit', status: ending.status };
            throw ending;
        }
    }

    /** Gives `text`, or null for the end of the input, to a machine that waits for `want`. */
    give(want: Want, text: string | null): void {
        if (want === 'entry') this.entry = text === null ? END_OF_INPUT : encode(text);
        else this.input = text === null ? [END_OF_INPUT] : [...encode(`${text}\n`)].reverse();
    }

    get hasInput(): boolean {
        return this.input.length > 0;
    }

    /** Returns what has been written since the last call, on standard output and error alike. */
    takeOutput(): string {
        const bytes = Uint8Array.from(this.output);
        this.output = [];
        return this.decoder.decode(bytes, { stream: true });
    }

    private instantiate(module: WebAssembly.Module): Promise<Runtime> {
        return new Promise((resolve, reject) => {
            createRuntime({
                stdin: () => this.input.pop(),
                stdout: (byte) => this.output.push(byte),
                stderr: (byte) => this.output.push(byte),
                preRun: [(runtime) => Object.assign(runtime.ENV, ENVIRONMENT)],
                instantiateWasm: (imports, done) => {
                    WebAssembly.instantiate(module, this.completeImports(imports))
                        .then((instance) => {
                            this.wasm = instance.exports as unknown as Exports;
                            done(instance);
                        })
                        .catch(reject);
                },
            }).then(resolve, reject);
        });
    }

    private completeImports(imports: WebAssembly.Imports): WebAssembly.Imports {
        const env = { ...imports.env, ...this.hostImports() };
        for (const name of Object.keys(env).filter((name) => name.startsWith('invoke_'))) {
            const nothing = name.startsWith('invoke_j') ? 0n : 0; // a j is a result of 64 bits
            env[name] = (index: bigint, ...parameters: unknown[]) =>
                this.pauser.callCatching(index, parameters) ?? nothing;
        }
        return { ...imports, env };
    }

    private hostImports(): WebAssembly.ModuleImports {
        return {
            host_wait: (milliseconds: number, want: 0 | 1 | 2) => {
                this.wait = { kind: 'wait', want: WANTS[want], milliseconds };
                this.pauser.pause();
                return EVENTS.indexOf(this.event);
            },
            host_spill_locals: () => {
                this.wait = undefined;
                this.pauser.pause();
                return BigInt(this.pauser.localsEnd);
            },
            host_spilt_locals: () => BigInt(this.pauser.localsStart),
            host_try_descent: (most: number) => {
                try {
                    this.wasm.descend(most);
                } catch {
                    // C has counted how far it got.
                }
            },
            host_prompt: (address: bigint, number: number, isNested: number) => {
                const bytes = this.memoryFrom(address);
                const text = new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
                this.prompt = { text, number, isNested: isNested !== 0 };
            },
            host_entry_size: () => this.entry?.length ?? -1,
            host_take_entry: (address: bigint) => {
                this.memoryFrom(address).set(this.entry ?? []);
            },
        };
    }

    private memoryFrom(address: bigint): Uint8Array {
        return new Uint8Array(this.wasm.memory.buffer, Number(address));
    }

    private store(bytes: Uint8Array): bigint {
        const address = this.wasm.malloc(BigInt(bytes.length));
        this.memoryFrom(address).set(bytes);
        return address;
    }
}

function encode(text: string): Uint8Array {
    return new TextEncoder().encode(text);
}

// Emscripten's exit throws this.
function isExit(thrown: unknown): thrown is { status: number } {
    return (thrown as { name?: string } | undefined)?.name === 'ExitStatus';
}
