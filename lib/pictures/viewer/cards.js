// Drawing one node on the canvas. Lengths are in pixels, at full size.

/** @import { Board, Card, Story } from './types.js' */
import { grouped, shortened } from './words.js';

const PADDING = 7;
const LINE_HEIGHT = 17;
const CHARACTER_WIDTH = 7.3;
const FEWEST_CHARACTERS = 9;
const MOST_CHARACTERS = 22;
const LARGEST_TILE = 22;
const LONGEST_BOARD_SIDE = 176;
export const CARD_FONT = '12px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';

/** The size that all the cards of a story share, and the drawing of each. */
export class CardPainter {
    /**
     * @param {Story} story
     * @param {(name: string) => string} colour Gives the value of a colour of viewer.css.
     */
    constructor(story, colour) {
        this.colour = colour;
        /** @param {(board: Board) => number} side */
        const most = (side) => story.boards.reduce((a, board) => Math.max(a, side(board)), 0);
        const columns = most((board) => board.columns);
        const rows = most((board) => board.tiles.length / board.columns);
        const longest = story.texts.reduce((a, text) => Math.max(a, text.length), 0);
        const characters = Math.min(MOST_CHARACTERS, Math.max(FEWEST_CHARACTERS, longest));
        this.tile = Math.min(LARGEST_TILE, LONGEST_BOARD_SIDE / Math.max(columns, rows, 1));
        this.width = Math.max(columns * this.tile, characters * CHARACTER_WIDTH) + 2 * PADDING;
        this.characters = Math.round((this.width - 2 * PADDING) / CHARACTER_WIDTH);
        this.tallest = rows * this.tile + 3 * LINE_HEIGHT + PADDING;
    }

    /** @param {Card} card */
    height({ board, text }) {
        const drawn = board ? (board.tiles.length / board.columns) * this.tile + 4 : 0;
        return drawn + (text === undefined ? 2 : 3) * LINE_HEIGHT + PADDING;
    }

    /**
     * Draws a card with the middle of its top edge at the origin.
     * @param {CanvasRenderingContext2D} pen
     * @param {Card} card
     * @param {number} hidden How many nodes are folded away below it.
     * @param {boolean} ringed
     */
    paint(pen, card, hidden, ringed) {
        const height = this.height(card);
        const [fill, ink] = [this.colour(`${card.look}-fill`), this.colour(card.look)];
        if (ringed) this.box(pen, -4, height + 8, 4, 'transparent', this.colour('ink'));
        if (hidden > 0) this.box(pen, 5, height, -5, fill, ink);
        pen.setLineDash(['waiting', 'cut', 'gone'].includes(card.look) ? [5, 3] : []);
        this.box(pen, 0, height, 0, fill, ink);
        pen.setLineDash([]);

        let y = PADDING / 2;
        /** @type {(text: string, colour: string, weight: string) => void} */
        const line = (text, colour, weight) => {
            pen.font = `${weight} ${CARD_FONT}`;
            pen.fillStyle = colour;
            pen.fillText(shortened(text, this.characters), 0, y + LINE_HEIGHT / 2 + 1);
            y += LINE_HEIGHT;
        };
        const plain = this.colour(card.look === 'gone' ? 'faint' : 'ink');
        line(card.heading, ink, 'bold');
        if (card.board) y += this.paintBoard(pen, card.board, y + 2, plain) + 4;
        if (card.text !== undefined) line(card.text, plain, card.board ? 'normal' : 'bold');
        line(card.footing, plain, 'normal');
        y += PADDING + 4;
        if (hidden > 0) line(`+${grouped(hidden)}`, this.colour('ink'), 'bold');
    }

    /**
     * @param {CanvasRenderingContext2D} pen
     * @param {number} top
     * @param {number} height
     * @param {number} margin How far it reaches beyond each side of a card.
     * @param {string} fill
     * @param {string} ink
     */
    box(pen, top, height, margin, fill, ink) {
        const width = this.width + 2 * margin;
        pen.beginPath();
        pen.roundRect(-width / 2, top, width, height, 8 + margin / 2);
        pen.fillStyle = fill;
        pen.strokeStyle = ink;
        pen.lineWidth = 1.5;
        pen.fill();
        pen.stroke();
    }

    /**
     * Returns the height of what it has drawn.
     * @param {CanvasRenderingContext2D} pen
     * @param {Board} board
     * @param {number} top
     * @param {string} ink
     */
    paintBoard(pen, { columns, tiles }, top, ink) {
        const side = this.tile;
        pen.font = `${side * (tiles.length > 100 ? 0.45 : 0.58)}px system-ui, sans-serif`;
        tiles.forEach((tile, cell) => {
            const x = ((cell % columns) - columns / 2) * side;
            const y = top + Math.floor(cell / columns) * side;
            pen.fillStyle = this.colour(tile === 0 ? 'blank' : 'tile');
            pen.fillRect(x + 0.75, y + 0.75, side - 1.5, side - 1.5);
            pen.fillStyle = ink;
            if (tile !== 0) pen.fillText(String(tile), x + side / 2, y + side / 2 + 1);
        });
        return (tiles.length / columns) * side;
    }
}
