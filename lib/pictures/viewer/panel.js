// The panel beside the stage: what happens at this step, the node in focus, and the tables.

/** @import { Datum, Details, Row, Scene, Story, Table } from './types.js' */
import { byId, element, smallBoard } from './elements.js';
import { grouped } from './words.js';

/** The widest board that is drawn in a row of a table. A wider one is written. */
const WIDEST_LISTED_BOARD = 6;

/** @param {Story} story */
export function showHeading(story) {
    document.title = story.title;
    byId('title', HTMLElement).textContent = story.title;
    byId('summary', HTMLElement).textContent = story.summary;
    byId('legend', HTMLElement).replaceChildren(
        ...story.legend.map(([look, words]) => element('li', '', element('i', look), words)),
    );
}

/**
 * @param {string} name
 * @param {Node | string} value
 */
function definition(name, value) {
    return element('div', '', element('dt', '', name), element('dd', '', value));
}

/** @param {Datum} datum */
function datumElement({ text, board }) {
    return board && board.columns <= WIDEST_LISTED_BOARD
        ? smallBoard(board, text)
        : element('code', '', text);
}

/**
 * @param {Row} row
 * @param {(row: Row) => void} choose
 */
function rowElement(row, choose) {
    const made = element(
        'tr',
        row.marked ? 'marked' : '',
        element('td', '', element('button', '', datumElement(row.first))),
        ...row.cells.map((cell) => element('td', '', cell)),
    );
    made.addEventListener('click', () => choose(row));
    return made;
}

/**
 * @param {Table} table
 * @param {(row: Row) => void} choose
 */
function tableElement({ title, columns, rows, omitted }, choose) {
    const headings = columns.map((name) => element('th', '', name));
    const remark = rows.length === 0 ? 'None.' : omitted ? `And ${grouped(omitted)} more.` : '';
    return element(
        'section',
        '',
        element('h2', '', title),
        element(
            'table',
            rows.length === 0 ? 'empty' : '',
            element('thead', '', element('tr', '', ...headings)),
            element('tbody', '', ...rows.map((row) => rowElement(row, choose))),
        ),
        element('p', 'remark', remark),
    );
}

/**
 * @param {Scene} scene
 * @param {(row: Row) => void} choose What a click on a row does.
 */
export function showScene(scene, choose) {
    byId('narration', HTMLElement).textContent = scene.narration;
    byId('counts', HTMLElement).replaceChildren(
        ...scene.counts.map(([name, count]) => definition(name, count)),
    );
    byId('tables', HTMLElement).replaceChildren(
        ...scene.tables.map((table) => tableElement(table, choose)),
    );
}

/**
 * @param {Details} details
 * @param {boolean} selected False for the node that the step is about.
 */
export function showDetails({ title, facts }, selected) {
    byId('details-title', HTMLElement).textContent = `${selected ? 'Selected' : 'Now'}: ${title}`;
    byId('facts', HTMLElement).replaceChildren(
        ...facts.map(([name, datum]) => definition(name, datumElement(datum))),
    );
}
