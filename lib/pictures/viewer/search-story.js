// A search as a story: the tree and the frontier after each step.

/** @import { Card, Datum, Look, SearchRecord, Story, Table } from './types.js' */
/** @import { Standing } from './search-replay.js' */
import { ending, narrate } from './search-narration.js';
import { Replay } from './search-replay.js';
import { MOST_ROWS, grouped, numeral } from './words.js';

/** @type {Record<string, { look: Look, word: string }>} How a node is shown, by its fate. */
const FATES = {
    queued: { look: 'waiting', word: 'waiting' },
    bound: { look: 'waiting', word: 'start' },
    'backed-up': { look: 'waiting', word: 'backed up' },
    expanded: { look: 'done', word: 'expanded' },
    goal: { look: 'solution', word: 'goal' },
    'cut-off': { look: 'cut', word: 'cut off' },
    replaced: { look: 'gone', word: 'replaced' },
    dropped: { look: 'gone', word: 'dropped' },
    'dead-end': { look: 'gone', word: 'dead end' },
};

/**
 * The ids from the root of the tree down to a node.
 * @param {SearchRecord} record
 * @param {number} id
 */
function pathTo(record, id) {
    const path = [];
    for (let at = /** @type {number | null} */ (id); at !== null; at = record.nodes[at].parent) {
        path.push(at);
    }
    return path.reverse();
}

/**
 * @param {SearchRecord} record
 * @param {Standing} standing
 * @returns {Card}
 */
function searchCard(record, { id, fate, f, turn }) {
    const { parent, state, step, g, h } = record.nodes[id];
    const { look, word } = FATES[fate];
    const isSum = record.sums && Math.abs(g + h - f) < 1e-4;
    return {
        id,
        parent,
        look,
        heading: fate === 'expanded' ? `#${turn}` : word,
        board: state.board,
        text: state.board ? undefined : state.text,
        footing: isSum ? `${numeral(f)} = ${numeral(g)} + ${numeral(h)}` : `f = ${numeral(f)}`,
        edge: step,
    };
}

/**
 * @param {SearchRecord} record
 * @param {string} title
 * @param {Standing[]} nodes
 * @param {boolean} markFirst
 * @returns {Table}
 */
function nodeTable(record, title, nodes, markFirst) {
    return {
        title,
        columns: ['State', 'f', 'g', 'h'],
        rows: nodes.slice(0, MOST_ROWS).map(({ id, f }, place) => {
            const { state, g, h } = record.nodes[id];
            return { id, first: state, cells: [f, g, h].map(numeral), marked: markFirst && !place };
        }),
        omitted: Math.max(0, nodes.length - MOST_ROWS),
    };
}

/**
 * The counts and tables of a search with a queue.
 * @param {SearchRecord} record
 * @param {Standing[]} frontier
 * @param {boolean} goesOn
 * @returns {{ counts: [string, string][], tables: Table[] }}
 */
function queueReport(record, frontier, goesOn) {
    return {
        counts: [['Waiting', grouped(frontier.length)]],
        tables: [nodeTable(record, 'The frontier, in order', frontier, goesOn)],
    };
}

/**
 * Those of a search with a bound. It has no queue, but only its path and what it has cut off.
 * @param {SearchRecord} record
 * @param {Map<number, Standing>} nodes
 * @param {number} current
 * @param {number[]} bounds
 * @returns {{ counts: [string, string][], tables: Table[] }}
 */
function boundReport(record, nodes, current, bounds) {
    const cut = [...nodes.values()].filter((node) => node.fate === 'cut-off');
    cut.sort((a, b) => a.f - b.f);
    const path = pathTo(record, current).flatMap((id) => nodes.get(id) ?? []);
    return {
        counts: [
            ['Bound', numeral(bounds[bounds.length - 1])],
            ['Cut off', grouped(cut.length)],
            ['Next bound', cut.length > 0 ? numeral(cut[0].f) : '–'],
        ],
        tables: [
            nodeTable(record, 'Cut off by this bound, least f first', cut, true),
            nodeTable(record, 'The path, from here back to the start', path.reverse(), false),
        ],
    };
}

/**
 * @param {SearchRecord} record
 * @returns {[Look, string][]}
 */
function searchLegend(record) {
    const kinds = new Set(record.events.map((event) => event.kind));
    /** @type {[Look, string, boolean][]} */
    const entries = [
        ['current', 'this step', true],
        ['done', 'expanded', true],
        ['waiting', 'on the frontier', kinds.has('queued')],
        ['cut', 'cut off', kinds.has('cut-off')],
        ['gone', 'given up', kinds.has('replaced') || kinds.has('dropped')],
        ['solution', 'solution', kinds.has('goal')],
    ];
    return entries.filter(([, , occurs]) => occurs).map(([look, words]) => [look, words]);
}

/**
 * @param {SearchRecord} record
 * @returns {Story}
 */
export function searchStory(record) {
    const replay = new Replay(record);
    const length = replay.starts.length;
    const everyCard = record.events
        .filter(({ kind, f }) => kind in FATES && f !== null)
        .map(({ kind, node, f }) =>
            searchCard(record, { id: node, fate: kind, f: f ?? 0, turn: 0, since: 0 }),
        );
    return {
        title: `${record.title} search`,
        summary: `f = ${record.formula}. ${ending(record)}`,
        legend: searchLegend(record),
        length,
        boards: everyCard.flatMap((card) => card.board ?? []),
        texts: everyCard.flatMap((card) => [card.text ?? '', card.footing]),

        scene(step) {
            const { nodes, bounds, turns } = replay.after(step);
            const events = replay.eventsOf(step);
            const { kind, node: current } = events[0];
            const solution = new Set(kind === 'goal' ? pathTo(record, current) : []);
            const cards = [...nodes.values()].map((standing) => searchCard(record, standing));
            const goesOn = step < length - 1;
            const next = goesOn ? replay.eventsOf(step + 1)[0] : undefined;
            const takenNext = next && ['expanded', 'goal'].includes(next.kind) ? next.node : -1;
            for (const card of cards) {
                if (solution.has(card.id)) card.look = 'solution';
                else if (card.id === current && kind === 'expanded') card.look = 'current';
                else if (card.id === takenNext && card.look === 'waiting') card.heading = 'next';
            }
            const { counts, tables } =
                bounds.length > 0
                    ? boundReport(record, nodes, current, bounds)
                    : queueReport(record, replay.frontier(nodes, step), goesOn);
            const narration = narrate(record, events, bounds);
            // As in search-stats, a search that holds one path does not count the goal.
            const holdsPath = bounds.length > 0 || record.algorithm === 'rbfs';
            const expanded = kind === 'goal' && holdsPath ? turns - 1 : turns;
            return {
                cards,
                current,
                narration: goesOn || kind === 'goal' ? narration : `${narration} ${ending(record)}`,
                counts: [['Expanded', grouped(expanded)], ...counts],
                tables,
            };
        },

        details(id, step) {
            const { state, g, h, depth } = record.nodes[id];
            const standing = replay.after(step).nodes.get(id);
            /** @type {[string, number][]} */
            const numbers = [['f', standing?.f ?? 0], ['g', g], ['h', h], ['depth', depth]];
            /** @type {[string, Datum][]} */
            const facts = numbers.map(([name, number]) => [name, { text: numeral(number) }]);
            return {
                title: standing ? FATES[standing.fate].word : '',
                facts: [['state', state], ...facts],
                step: replay.stepsOf[id].at(0) ?? step,
            };
        },
    };
}
