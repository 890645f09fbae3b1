// A board to move by hand, and to have solved. As in Lisp, it is a list of the tiles row by row,
// with 0 for the blank, and in the goal each tile is in the cell of its own number.
import type { Assistant } from '../lisp/assistant';
import { askInWorker } from '../lisp/process';
import { button, find, onPress, reasonOf } from '../support/elements';

const FIRST_BOARD = [6, 3, 1, 5, 2, 8, 7, 4, 0];
const MOVE_MILLISECONDS = 350;

// Enough to need thought, and few enough for the search to be worth watching.
const SHUFFLE_MOVES = 18;

/** For each arrow, the row and column from the blank at which the tile is that it moves. */
const ARROWS: Partial<Record<string, [number, number]>> = {
    ArrowUp: [1, 0],
    ArrowDown: [-1, 0],
    ArrowLeft: [0, 1],
    ArrowRight: [0, -1],
};

function movesText(count: number): string {
    return count === 1 ? '1 move' : `${count} moves`;
}

export class Board {
    private readonly element = find('board', HTMLElement);
    private readonly slider = find('solution-step', HTMLInputElement);
    private readonly playButton = onPress('play', () => this.play(this.timer === undefined));
    private cells: number[] = [];
    private movesByHand = 0;
    private solution: number[] = [];
    /** How many moves of the solution have been made. */
    private step = 0;
    private timer: number | undefined;
    private solving = new AbortController();

    constructor(
        private readonly module: Promise<WebAssembly.Module>,
        private readonly lisp: Assistant,
        evaluate: (text: string) => void,
    ) {
        const size = find('board-size', HTMLSelectElement);
        size.onchange = () => this.shuffle(Number(size.value));
        onPress('shuffle', () => this.shuffle(Number(size.value)));
        onPress('solve', () => this.solve());
        onPress('watch', () => evaluate(`(draw-search "search.html" ${this.lispText})`));
        onPress('use-board', () => evaluate(`(defparameter *board* ${this.lispText})`));
        this.slider.oninput = () => {
            this.play(false);
            this.goToStep(this.slider.valueAsNumber);
        };
        this.element.onkeydown = (event) => this.press(event);
        this.setUp(FIRST_BOARD);
    }

    private get size(): number {
        return Math.sqrt(this.cells.length);
    }

    private get lispText(): string {
        return `'(${this.cells.join(' ')})`;
    }

    /** The row and the column of `tile`. */
    private place(tile: number): [number, number] {
        const cell = this.cells.indexOf(tile);
        return [Math.floor(cell / this.size), cell % this.size];
    }

    private fromBlank(tile: number): [number, number] {
        const [[row, column], [blankRow, blankColumn]] = [this.place(tile), this.place(0)];
        return [row - blankRow, column - blankColumn];
    }

    private canMove(tile: number): boolean {
        return Math.hypot(...this.fromBlank(tile)) === 1;
    }

    private slide(tile: number): void {
        this.cells = this.cells.map((other) => (other === tile ? 0 : other === 0 ? tile : other));
    }

    private setUp(cells: number[]): void {
        this.cells = cells;
        this.movesByHand = 0;
        const tiles = cells.slice(1).map((_, index) => {
            const tile = button(String(index + 1), () => this.moveByHand(index + 1), 'tile');
            tile.tabIndex = -1; // the arrows serve a keyboard better
            return tile;
        });
        this.element.style.setProperty('--size', String(this.size));
        this.element.replaceChildren(...tiles);
        this.dropSolution();
        this.draw('Click a tile, or use the arrow keys.');
    }

    private shuffle(size: number): void {
        const cells = this.lisp.ask('shuffle', { size, moves: SHUFFLE_MOVES });
        if (cells) this.setUp(cells);
    }

    private press(event: KeyboardEvent): void {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        event.preventDefault();
        const tile = this.cells.find((tile) => this.fromBlank(tile).join() === arrow.join());
        if (tile !== undefined) this.moveByHand(tile);
    }

    private moveByHand(tile: number): void {
        if (!this.canMove(tile)) return;
        this.dropSolution();
        this.slide(tile);
        const moves = movesText(++this.movesByHand);
        const isSolved = this.cells.every((other, cell) => other === cell);
        this.draw(isSolved ? `Solved in ${moves}!` : `${moves} so far.`);
    }

    private dropSolution(): void {
        this.solving.abort();
        this.play(false);
        this.solution = [];
        this.step = 0;
    }

    private async solve(): Promise<void> {
        this.dropSolution();
        this.draw('Searching…');
        const { signal } = (this.solving = new AbortController());
        try {
            const job = { module: await this.module, signal };
            this.solution = await askInWorker('solution', { board: this.cells }, job);
        } catch (trouble) {
            if (!signal.aborted) this.draw(`The search failed: ${reasonOf(trouble)}.`);
            return;
        }
        this.movesByHand = 0;
        this.goToStep(0);
        this.play(this.solution.length > 0);
    }

    // A move is undone by moving the same tile again.
    private goToStep(step: number): void {
        const passed = this.solution.slice(Math.min(step, this.step), Math.max(step, this.step));
        for (const tile of step < this.step ? passed.reverse() : passed) this.slide(tile);
        this.step = step;
        const { length } = this.solution;
        if (length === 0) this.draw('This board is solved already.');
        else this.draw(`A shortest solution: move ${step} of ${length}.`);
    }

    private play(isPlaying: boolean): void {
        clearInterval(this.timer);
        this.timer = undefined;
        this.playButton.textContent = isPlaying ? 'Pause' : 'Play';
        if (!isPlaying) return;
        if (this.step === this.solution.length) this.goToStep(0);
        this.timer = setInterval(() => {
            this.goToStep(this.step + 1);
            if (this.step === this.solution.length) this.play(false);
        }, MOVE_MILLISECONDS);
    }

    private draw(message: string): void {
        this.element.querySelectorAll('button').forEach((element, index) => {
            const tile = index + 1;
            const [row, column] = this.place(tile);
            element.style.translate = `${column * 100}% ${row * 100}%`;
            element.ariaLabel = `Tile ${tile}`;
            element.ariaDisabled = String(!this.canMove(tile));
            element.classList.toggle('home', this.cells[tile] === tile);
        });
        find('board-message', HTMLElement).textContent = message;
        find('board-list', HTMLElement).textContent = this.lispText;
        find('playback', HTMLElement).hidden = this.solution.length === 0;
        this.slider.max = String(this.solution.length);
        this.slider.valueAsNumber = this.step;
    }
}
