// Making and finding the page's elements. Text always goes in as text, and never as HTML.

/** @import { Board } from './types.js' */

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
    return found;
}

/**
 * A board as a small grid.
 * @param {Board} board
 * @param {string} label What a screen reader says for it.
 */
export function smallBoard({ columns, tiles }, label) {
    const cells = tiles.map((tile) => element('span', tile ? '' : 'blank', tile ? `${tile}` : ''));
    const grid = element('span', 'small-board', ...cells);
    grid.style.setProperty('--columns', String(columns));
    grid.setAttribute('role', 'img');
    grid.setAttribute('aria-label', label);
    return grid;
}
