// The stage for a solution: one large board, whose tiles slide.

/** @import { Board, Scene } from './types.js' */
import { element } from './elements.js';

export class BoardStage {
    /**
     * @param {HTMLElement} stage
     * @param {Board} goal
     * @param {number[]} moves
     */
    constructor(stage, goal, moves) {
        this.goal = goal;
        this.moves = moves;
        /** Tile n is at place n - 1. */
        this.tiles = goal.tiles.slice(1).map((_, place) => element('div', '', `${place + 1}`));
        this.frame = element('div', 'large-board', ...this.tiles);
        this.frame.style.setProperty('--columns', String(goal.columns));
        this.frame.style.setProperty('--rows', String(goal.tiles.length / goal.columns));
        this.frame.setAttribute('role', 'img');
        stage.replaceChildren(this.frame);
    }

    /**
     * @param {Scene} scene
     * @param {number} step
     */
    show(scene, step) {
        const { columns, tiles } = scene.board ?? this.goal;
        this.frame.setAttribute('aria-label', tiles.join(' '));
        tiles.forEach((tile, cell) => {
            if (tile === 0) return;
            const drawn = this.tiles[tile - 1];
            const [column, row] = [cell % columns, Math.floor(cell / columns)];
            drawn.style.transform = `translate(${100 * column}%, ${100 * row}%)`;
            if (tile === this.moves[step - 1]) drawn.className = 'current';
            else drawn.className = tile === this.goal.tiles[cell] ? 'solution' : 'done';
        });
    }
}
