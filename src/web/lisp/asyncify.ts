// Leaving a WebAssembly program in the middle of a call, and going back into it.
//
// Binaryen's Asyncify has rewritten every function so that it can save its locals and return
// ("unwind"), and so that a second call can load them and skip to where it was ("rewind"). An
// import that pauses is thus called twice: once to start the unwinding, and once to end the
// rewinding and give its result.

export interface AsyncifyExports {
    memory: WebAssembly.Memory;
    malloc: (bytes: bigint) => bigint;
    emscripten_stack_get_current: () => bigint;
    _emscripten_stack_restore: (top: bigint) => void;
    asyncify_start_unwind: (record: number) => void;
    asyncify_stop_unwind: () => void;
    asyncify_start_rewind: (record: number) => void;
    asyncify_stop_rewind: () => void;
}

type Import = (...parameters: unknown[]) => unknown;

// More than the engine's own stack can hold.
const SPACE_BYTES = 4 << 20;

// The record that Asyncify works from: where it writes next, and where it must stop.
const RECORD_BYTES = 8;

export class Pauser {
    private state: 'running' | 'unwinding' | 'paused' | 'rewinding' = 'running';
    private readonly record: number;
    private readonly stackTops: bigint[] = [];

    /** Where the saved locals start, and where they ended at the last pause. */
    readonly localsStart: number;
    localsEnd = 0;

    constructor(private readonly wasm: AsyncifyExports) {
        this.record = Number(wasm.malloc(BigInt(RECORD_BYTES + SPACE_BYTES)));
        this.localsStart = this.record + RECORD_BYTES;
    }

    private get recordWords(): Uint32Array {
        return new Uint32Array(this.wasm.memory.buffer, this.record, 2);
    }

    /** For an import to call. Returns true the second time, when the pause is over. */
    pause(): boolean {
        if (this.state === 'rewinding') {
            this.wasm.asyncify_stop_rewind();
            this.state = 'running';
            return true;
        }
        this.recordWords.set([this.localsStart, this.localsStart + SPACE_BYTES]);
        this.wasm.asyncify_start_unwind(this.record);
        this.state = 'unwinding';
        return false;
    }

    /** Starts or resumes the program `main`, and returns when it has paused. */
    enter(main: () => void): void {
        if (this.state === 'paused') {
            this.wasm.asyncify_start_rewind(this.record);
            this.state = 'rewinding';
        }
        main();
        this.wasm.asyncify_stop_unwind();
        this.localsEnd = this.recordWords[0] ?? 0;
        this.state = 'paused';
    }

    /**
     * Calls `invoke`, one of the imports through which Emscripten catches a longjmp. It notes the
     * top of C's stack when it is entered, to restore it after the jump; but a rewinding enters it
     * anew with the top of the innermost call. So the true one is kept here.
     */
    callCatcher(invoke: Import, parameters: unknown[]): unknown {
        const kept = this.state === 'rewinding' ? this.stackTops.pop() : undefined;
        const top = kept ?? this.wasm.emscripten_stack_get_current();
        const result = invoke(...parameters);
        if (this.state === 'unwinding') this.stackTops.push(top);
        else this.wasm._emscripten_stack_restore(top);
        return result;
    }
}
