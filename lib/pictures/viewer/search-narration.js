// What the viewer says about each step of a search.

/** @import { SearchEvent, SearchRecord } from './types.js' */
import { counted, numeral, shortened } from './words.js';

/**
 * @param {SearchRecord} record
 * @param {number} id
 */
function nameOf(record, id) {
    const { state } = record.nodes[id];
    return state.board ? 'this board' : shortened(state.text, 40);
}

/**
 * Why the search took the node of an event.
 * @param {SearchRecord} record
 * @param {SearchEvent} event
 * @param {number | undefined} bound
 */
function reason(record, event, bound) {
    const f = numeral(event.f ?? 0);
    if (bound !== undefined) return `its f of ${f} is within the bound of ${numeral(bound)}`;
    switch (record.algorithm) {
        case 'breadth-first':
            return 'no shallower node is waiting';
        case 'depth-first':
            return 'no deeper node is waiting';
        case 'beam':
            return `it is next in the beam, with an f of ${f}`;
        default:
            return `its f of ${f} is the least on the frontier`;
    }
}

/**
 * What became of the children of an expanded node.
 * @param {SearchRecord} record
 * @param {SearchEvent[]} events
 */
function consequences(record, events) {
    /** @param {string} kind */
    const ofKind = (kind) => events.filter((event) => event.kind === kind);
    const queued = ofKind('queued').length;
    const repeated = ofKind('repeated').length;
    if (queued + repeated === 0) return ['It has no successors.'];
    const fates = [];
    if (queued > 0) fates.push(`${queued} ${queued === 1 ? 'joins' : 'join'} the frontier`);
    if (repeated > 0) fates.push(`${repeated} ${repeated === 1 ? 'was' : 'were'} met before`);
    const sentences = [`Of its successors, ${fates.join(', and ')}.`];
    for (const { node } of ofKind('replaced').slice(0, 2)) {
        const { state, g } = record.nodes[node];
        const name = state.board ? 'a board' : nameOf(record, node);
        sentences.push(`The way to ${name} that cost ${numeral(g)} is replaced by a cheaper one.`);
    }
    return sentences;
}

/**
 * @param {SearchRecord} record
 * @param {SearchEvent[]} events The events of one step.
 * @param {number[]} bounds The bounds so far, if the search has any.
 * @returns {string}
 */
export function narrate(record, events, bounds) {
    const [event] = events;
    const name = nameOf(record, event.node);
    const f = numeral(event.f ?? 0);
    const bound = bounds.at(-1);
    const { g, depth } = record.nodes[event.node];
    switch (event.kind) {
        case 'queued':
            return 'At first, only the start is on the frontier.';
        case 'bound':
            return bounds.length === 1
                ? `The first bound is the f of the start, ${f}. No node over it will be expanded.`
                : 'No goal was within the last bound. The search forgets its tree and starts ' +
                      `again, with the least f that it cut off as the bound: ${f}.`;
        case 'cut-off':
            return `Cut off ${name}: its f of ${f} is over the bound of ${numeral(bound ?? 0)}.`;
        case 'dropped':
            return (
                `Drop ${counted(events.length, 'node')} of depth ${depth}, ` +
                'as met before or too poor for the beam.'
            );
        case 'backed-up':
            return event.f === null
                ? `Leave ${name} for good: every way on from it is a dead end.`
                : `Leave ${name}, since another branch now looks better. Its children are ` +
                      `forgotten, and it keeps the least f among them: ${f}.`;
        case 'goal':
            return (
                `Take ${name}, since ${reason(record, event, bound)}. It is a goal, ` +
                `reached in ${counted(depth, 'step')} at a cost of ${numeral(g)}.`
            );
        default:
            return [
                `Expand ${name}, since ${reason(record, event, bound)}.`,
                ...(bound === undefined ? consequences(record, events) : []),
            ].join(' ');
    }
}

/**
 * How the search ended.
 * @param {SearchRecord} record
 */
export function ending(record) {
    const last = record.events[record.events.length - 1];
    switch (record.outcome) {
        case 'solved':
            return `It finds a path that costs ${numeral(record.nodes[last.node].g)}.`;
        case 'limit':
            return 'It was stopped at the :limit of draw-search, before it found a goal.';
        case 'width':
            return 'It finds no goal, but a wider beam might.';
        default:
            return 'It runs out of nodes, so no goal can be reached.';
    }
}
