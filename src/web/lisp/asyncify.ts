// Leaving a WebAssembly program in the middle of a call, and going back into it.
//
// Binaryen's Asyncify has rewritten every function so that it can save its locals and return
// ("unwind"), and so that a second call can load them and skip to where it was ("rewind"). An
// import that pauses is thus called twice: once to start the unwinding, and once to end the
// rewinding and give its result.

export interface AsyncifyExports {
    memory: WebAssembly.Memory;
    __indirect_function_table: WebAssembly.Table;
    setThrew: (threw: bigint, value: number) => void;
    malloc: (bytes: bigint) => bigint;
    emscripten_stack_get_current: () => bigint;
    _emscripten_stack_restore: (top: bigint) => void;
    asyncify_start_unwind: (record: number) => void;
    asyncify_stop_unwind: () => void;
    asyncify_start_rewind: (record: number) => void;
    asyncify_stop_rewind: () => void;
}

// What Emscripten's longjmp throws.
const LONGJMP = Infinity;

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
     * Stands in for Emscripten's invoke_ imports, through which C calls the function at `index`
     * when it wants to catch a longjmp. Emscripten's own have two faults here. They restore the top
     * of C's stack as it was when they were entered, which after a rewinding is that of the
     * innermost call. And their call is a direct one, which Firefox, once it has optimised it, may
     * make twice.
     */
    callCatching(index: bigint, parameters: unknown[]): unknown {
        const kept = this.state === 'rewinding' ? this.stackTops.pop() : undefined;
        const top = kept ?? this.wasm.emscripten_stack_get_current();
        const callee = this.wasm.__indirect_function_table.get(Number(index)) as () => unknown;
        try {
            const result: unknown = Reflect.apply(callee, undefined, parameters);
            if (this.state === 'unwinding') this.stackTops.push(top);
            return result;
        } catch (thrown) {
            if (thrown !== LONGJMP) throw thrown;
            this.wasm._emscripten_stack_restore(top);
            this.wasm.setThrew(1n, 0);
            return undefined;
        }
    }
}
