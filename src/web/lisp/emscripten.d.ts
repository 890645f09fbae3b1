// What we use of the JavaScript that Emscripten writes beside tilelisp.wasm.
declare module 'tilelisp-emscripten' {
    export interface FileSystem {
        chdir(path: string): void;
        mkdirTree(path: string): void;
        readdir(path: string): string[];
        lstat(path: string): { mode: number; size: number; mtime: Date };
        isDir(mode: number): boolean;
        isFile(mode: number): boolean;
        readFile(path: string): Uint8Array<ArrayBuffer>;
        writeFile(path: string, contents: string | Uint8Array): void;
        rmdir(path: string): void;
        unlink(path: string): void;
        analyzePath(path: string): { exists: boolean };
        getStream(descriptor: number): { tty?: object };
    }

    export interface Runtime {
        FS: FileSystem;
        ENV: Record<string, string>;
    }

    export interface Settings {
        /** Gives the next byte, or null at the end, or undefined if none has come yet. */
        stdin(): number | null | undefined;
        stdout(byte: number): void;
        stderr(byte: number): void;
        preRun: ((runtime: Runtime) => void)[];
        instantiateWasm(
            imports: WebAssembly.Imports,
            done: (instance: WebAssembly.Instance) => void,
        ): void;
    }

    export default function createRuntime(settings: Settings): Promise<Runtime>;
}
