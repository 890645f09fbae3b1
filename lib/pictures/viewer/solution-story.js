// A solution as a story. Each step but the first is a move.

/** @import { Board, Row, SolutionRecord, Story } from './types.js' */
import { MOST_ROWS, counted } from './words.js';

/**
 * @param {Board} board
 * @param {number} tile
 * @returns {Board}
 */
function afterMove({ columns, tiles }, tile) {
    return { columns, tiles: tiles.map((other) => (other === tile ? 0 : other || tile)) };
}

/**
 * The way in which a tile slides into the blank.
 * @param {Board} board
 * @param {number} tile
 */
function slideDirection({ tiles }, tile) {
    const change = tiles.indexOf(0) - tiles.indexOf(tile);
    if (Math.abs(change) === 1) return change < 0 ? 'left' : 'right';
    return change < 0 ? 'up' : 'down';
}

/**
 * @param {Board} board
 * @param {Board} goal
 */
function manhattan({ columns, tiles }, goal) {
    let sum = 0;
    tiles.forEach((tile, cell) => {
        const home = tile === 0 ? cell : goal.tiles.indexOf(tile);
        sum += Math.abs(Math.floor(cell / columns) - Math.floor(home / columns));
        sum += Math.abs((cell % columns) - (home % columns));
    });
    return sum;
}

/**
 * @param {SolutionRecord} record
 * @returns {Story}
 */
export function solutionStory({ start, goal, moves }) {
    const boards = [start];
    for (const tile of moves) boards.push(afterMove(boards[boards.length - 1], tile));
    const solves = manhattan(boards[moves.length], goal) === 0;

    /** @param {number} step */
    const moveText = (step) =>
        `${moves[step - 1]} ${slideDirection(boards[step - 1], moves[step - 1])}`;

    /**
     * The rows from shortly before a step on.
     * @param {number} step
     * @returns {Row[]}
     */
    function rowsNear(step) {
        const first = Math.max(0, step - 2);
        return boards.slice(first, first + MOST_ROWS).map((board, offset) => {
            const number = first + offset;
            return {
                step: number,
                first: { text: number === 0 ? 'the start' : `after move ${number}`, board },
                cells: number === 0 ? ['', 'start'] : [String(number), moveText(number)],
                marked: number === step,
            };
        });
    }

    /** @param {number} step */
    function narration(step) {
        const move = step === 0 ? 'This is the start.' : `Slide tile ${moveText(step)}.`;
        if (step < moves.length) return move;
        return `${move} ${solves ? 'That is the goal.' : 'The moves end here, short of the goal.'}`;
    }

    return {
        title: `${solves ? 'A solution in ' : ''}${counted(moves.length, 'move')}`,
        summary: 'Each move slides one tile into the blank.',
        legend: [['current', 'just moved'], ['solution', 'in its place']],
        length: boards.length,
        boards: [start],
        texts: [],
        scene(step) {
            const rows = rowsNear(step);
            const board = boards[step];
            return {
                cards: [],
                board,
                current: 0,
                narration: narration(step),
                counts: [
                    ['Moves left', String(moves.length - step)],
                    ['Manhattan distance', String(manhattan(board, goal))],
                ],
                tables: [{
                    title: 'The moves',
                    columns: ['Board', 'Move', 'Tile'],
                    rows,
                    omitted: Math.max(0, boards.length - Math.max(0, step - 2) - rows.length),
                }],
            };
        },
        details: (_, step) => ({ title: '', facts: [], step }),
    };
}
