// Runs in the browser, in place of the site's page: it lets lisp.ts run scripts and commands.
import { askInWorker, LispProcess, loadModule } from '../../src/web/lisp/process';

export type FileList = [name: string, text: string][];

export interface Outcome {
    output: string;
    /** Why the run has failed, or '' if it has not. */
    fault: string;
    seconds: number;
}

let module: WebAssembly.Module;
let files: Map<string, string>;

const harness = {
    async load(list: FileList): Promise<void> {
        files = new Map(list);
        module = await loadModule('tilelisp.bin');
    },

    /** Does what the Test button does. */
    async test(file: string): Promise<Outcome> {
        const start = performance.now();
        let output = '';
        const fault = await askInWorker('test', { file }, {
            module,
            files,
            hear: (news) => (output += news.kind === 'output' ? news.text : ''),
        }).then(
            (marks) => (marks.some(({ verdict }) => verdict === 'fail') ? 'a check failed' : ''),
            String,
        );
        return { output, fault, seconds: (performance.now() - start) / 1000 };
    },

    /** Runs tilelisp with the command line `words`. */
    run(words: string[]): Promise<Outcome> {
        const start = performance.now();
        let output = '';
        return new Promise((resolve) => {
            const end = (fault: string) => {
                resolve({ output, fault, seconds: (performance.now() - start) / 1000 });
            };
            new LispProcess({ module, words, files }, (news) => {
                if (news.kind === 'output') output += news.text;
                if (news.kind === 'exit') end(news.status === 0 ? '' : `status ${news.status}`);
                if (news.kind === 'crash') end(news.reason);
            }).type(null, files);
        });
    },
};

declare global {
    interface Window {
        harness: typeof harness;
    }
}

window.harness = harness;
