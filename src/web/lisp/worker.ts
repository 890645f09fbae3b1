// Runs a machine off the page's thread. Each time it pauses, this tells the page what has happened
// and takes the page's orders. Lisp has no way to call JavaScript, so it can reach neither the
// browser's storage nor the network.
import { Disk } from './disk';
import { type Exit, Machine, type MachineEvent, type Wait } from './machine';
import type { News, Order } from './messages';

const orders: Order[] = [];
let wake = (): void => undefined;

onmessage = ({ data }: MessageEvent<Order>) => {
    if (data.kind === 'start') {
        run(data).catch((reason: unknown) => tell({ kind: 'crash', reason: String(reason) }));
    } else {
        orders.push(data);
        wake();
    }
};

function tell(news: News): void {
    postMessage(news);
}

// A timer would take 4 ms even for no time at all.
const turns = new MessageChannel();
turns.port1.onmessage = () => wake();

/** Waits for an order, or for the time to pass. */
function sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
        const timer = milliseconds > 0 ? setTimeout(resolve, milliseconds) : undefined;
        if (milliseconds <= 0) turns.port2.postMessage(null);
        wake = () => {
            clearTimeout(timer);
            resolve();
        };
    });
}

function take<Kind extends Order['kind']>(kind: Kind): (Order & { kind: Kind }) | undefined {
    const index = orders.findIndex((order) => order.kind === kind);
    return index < 0 ? undefined : (orders.splice(index, 1)[0] as Order & { kind: Kind });
}

class Runner {
    private readonly disk: Disk;
    private isReading = false;

    constructor(private readonly machine: Machine) {
        this.disk = new Disk(machine.files);
        this.takeFiles();
    }

    async runToEnd(): Promise<number> {
        for (let event: MachineEvent = 'none'; ; ) {
            let pause: Wait | Exit;
            try {
                pause = this.machine.run(event);
            } finally {
                await this.passOnOutput();
            }
            if (pause.kind === 'exit') {
                this.passOnFiles();
                return pause.status;
            }
            this.announce(pause);
            event = await this.wait(pause);
        }
    }

    // Waiting for the page keeps a program that prints without end from swamping it.
    private async passOnOutput(): Promise<void> {
        const text = this.machine.takeOutput();
        if (text === '') return;
        tell({ kind: 'output', text });
        while (!take('shown')) await sleep(1000);
    }

    private passOnFiles(): void {
        const changes = this.disk.takeChanges();
        if (changes.size > 0) tell({ kind: 'files', changes });
    }

    private takeFiles(): void {
        for (let order; (order = take('files')); ) this.disk.apply(order.changes);
    }

    private announce({ want, milliseconds }: Wait): void {
        const isReading = want === 'input' && milliseconds > 0 && !this.machine.hasInput;
        if (want === 'entry' || (isReading && !this.isReading)) this.passOnFiles();
        if (isReading !== this.isReading) tell({ kind: 'reading', isReading });
        if (want === 'entry') tell({ kind: 'prompt', prompt: this.machine.prompt });
        this.isReading = isReading;
    }

    private async wait({ want, milliseconds }: Wait): Promise<MachineEvent> {
        const end = want === 'entry' ? Infinity : performance.now() + milliseconds;
        await sleep(0);
        for (;;) {
            if (take('stop')) {
                tell({ kind: 'stopping' });
                return 'stop';
            }
            if (want === 'input' && this.machine.hasInput) return 'ready';
            const input = want === 'nothing' ? undefined : take('input');
            if (input) {
                this.takeFiles();
                this.machine.give(want, input.text);
                this.isReading = false;
                return 'ready';
            }
            const left = end - performance.now();
            if (left <= 0) return 'none';
            await sleep(Math.min(left, 60_000));
        }
    }
}

async function run({ module, words, isTerminal }: Order & { kind: 'start' }): Promise<void> {
    const machine = await Machine.create(module, words, isTerminal);
    tell({ kind: 'exit', status: await new Runner(machine).runToEnd() });
}
