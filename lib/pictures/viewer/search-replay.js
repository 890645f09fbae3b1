// Playing the events of a search again, to find how things stood after any step.
//
// A step is one decision of the search, such as an expansion, and all that follows from it.

/** @import { SearchEvent, SearchRecord } from './types.js' */

/**
 * How a node stands: the kind of the last event that befell it, its f, and its turn if it has
 * been expanded. `since` is the place of that event in the record.
 * @typedef {{ id: number, fate: string, f: number, turn: number, since: number }} Standing
 */

const DECISIONS = ['expanded', 'goal', 'bound', 'cut-off', 'backed-up'];

export class Replay {
    /** @param {SearchRecord} record */
    constructor(record) {
        this.record = record;
        /** @type {number[]} The place of the first event of each step. */
        this.starts = [];
        /** @type {number[][]} For each node, the steps that are about it. */
        this.stepsOf = record.nodes.map(() => []);
        record.events.forEach((event, place) => {
            const startsDrops =
                event.kind === 'dropped' && record.events[place - 1].kind !== 'dropped';
            if (place === 0 || startsDrops || DECISIONS.includes(event.kind)) {
                this.stepsOf[event.node].push(this.starts.length);
                this.starts.push(place);
            }
        });
    }

    /**
     * The events of a step, of which the first is the decision.
     * @param {number} step
     */
    eventsOf(step) {
        return this.record.events.slice(this.starts[step], this.starts.at(step + 1));
    }

    /**
     * The nodes that the search holds after a step, and what it has done by then.
     * @param {number} step
     */
    after(step) {
        /** @type {Map<number, Standing>} */
        const nodes = new Map();
        /** @type {number[]} */
        const bounds = [];
        let turns = 0;
        const end = this.starts.at(step + 1) ?? this.record.events.length;
        for (let place = 0; place < end; place++) {
            const event = this.record.events[place];
            if (event.kind === 'bound') {
                bounds.push(event.f ?? 0);
                nodes.clear();
            }
            if (event.kind === 'expanded' || event.kind === 'goal') turns++;
            applyEvent(nodes, event, place, turns);
        }
        return { nodes, bounds, turns };
    }

    /**
     * The nodes that wait after a step, in the order in which the search would take them.
     * @param {Map<number, Standing>} nodes
     * @param {number} step
     */
    frontier(nodes, step) {
        const { algorithm, nodes: all } = this.record;
        /** @param {Standing} node */
        const level = (node) => (algorithm === 'beam' ? all[node.id].depth : 0);
        // RBFS does not take the oldest of equals, so the record must say which it does take.
        const next = this.record.events.at(this.starts.at(step + 1) ?? -1)?.node;
        /** @param {Standing} node */
        const age = (node) => (algorithm === 'rbfs' && node.id === next ? -1 : node.since);
        return [...nodes.values()]
            .filter((node) => node.fate === 'queued' || node.fate === 'backed-up')
            .sort((a, b) => level(a) - level(b) || a.f - b.f || age(a) - age(b));
    }
}

/**
 * @param {Map<number, Standing>} nodes
 * @param {SearchEvent} event
 * @param {number} place
 * @param {number} turns
 */
function applyEvent(nodes, { kind, node: id, f }, place, turns) {
    const before = nodes.get(id);
    if (kind === 'forgotten') nodes.delete(id);
    if (kind === 'forgotten' || kind === 'repeated') return;
    // A cheaper way may also turn up to a node that has been expanded, and it stays expanded.
    if (kind === 'replaced' && before?.turn) return;
    nodes.set(id, {
        id,
        fate: kind === 'backed-up' && f === null ? 'dead-end' : kind,
        f: f ?? before?.f ?? 0,
        turn: kind === 'expanded' || kind === 'goal' ? turns : (before?.turn ?? 0),
        since: place,
    });
}
