// A tilelisp on the page's own thread, for what a key press must know at once: how far to indent,
// or whether Enter ends a form. It never runs anything of the user's, and it has no files.
import { Machine, type MachineEvent } from './machine';
import { type QuickRequests, requestText, SERVING_WORDS } from './requests';

export class Assistant {
    private machine: Machine | undefined;
    private module: WebAssembly.Module | undefined;

    async start(module: WebAssembly.Module): Promise<void> {
        const machine = await Machine.create(module, SERVING_WORDS, false);
        runToPrompt(machine, 'none');
        this.module = module;
        this.machine = machine;
    }

    /** Gives undefined before the start, and for text that is too much for Lisp to take in. */
    ask<Kind extends keyof QuickRequests>(
        kind: Kind,
        given: QuickRequests[Kind]['given'],
    ): QuickRequests[Kind]['answer'] | undefined {
        if (!this.machine || !this.module) return undefined;
        try {
            this.machine.give('entry', requestText(kind, given));
            return JSON.parse(runToPrompt(this.machine, 'ready')) as QuickRequests[Kind]['answer'];
        } catch {
            this.machine = undefined;
            void this.start(this.module);
            return undefined;
        }
    }
}

function runToPrompt(machine: Machine, first: MachineEvent): string {
    for (let event = first; ; event = 'none') {
        const pause = machine.run(event);
        if (pause.kind === 'exit') throw new Error(machine.takeOutput());
        if (pause.want === 'entry') return machine.prompt.text;
    }
}
