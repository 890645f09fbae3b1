// The calls of the user's functions as a story. Each step starts a call or ends one.

/** @import { Call, CallsRecord, Card, Datum, Story } from './types.js' */
import { MOST_ROWS, counted, grouped, shortened } from './words.js';

/** The most characters of a call or a value that the narration quotes. */
const QUOTED_LENGTH = 70;

/** @param {Datum[]} data */
function spelt(data) {
    return data.map((datum) => datum.text).join(' ');
}

/** @param {Call} call */
function callText(call) {
    return `(${[call.name, ...call.arguments.map((datum) => datum.text)].join(' ')})`;
}

/** @param {Call} call */
function resultText(call) {
    if (call.values === null) return 'did not return';
    return call.values.length === 0 ? 'no values' : `⇒ ${spelt(call.values)}`;
}

/**
 * The first argument that is a board is drawn, and the others are written below it.
 * @param {Call} call
 * @param {number} id
 * @param {boolean} ended
 * @returns {Card}
 */
function callCard(call, id, ended) {
    const drawn = call.arguments.find((datum) => datum.board);
    return {
        id,
        parent: call.parent,
        look: ended ? (call.values ? 'done' : 'cut') : 'waiting',
        heading: call.name,
        board: drawn?.board,
        text: spelt(call.arguments.filter((datum) => datum !== drawn)) || undefined,
        footing: ended ? resultText(call) : '…',
        edge: '',
    };
}

/**
 * @param {CallsRecord} record
 * @param {CallsRecord['events'][number]} event
 */
function narrateCall(record, event) {
    const call = record.calls[event.call];
    const text = shortened(callText(call), QUOTED_LENGTH);
    if (event.kind === 'call') {
        const caller = call.parent === null ? 'The form' : record.calls[call.parent].name;
        return `${caller} calls ${text}.`;
    }
    if (call.values === null) return `${text} is left without returning.`;
    return `${text} returns ${shortened(spelt(call.values), QUOTED_LENGTH) || 'no values'}.`;
}

/**
 * Each of some data under its name, or else under a word and its number.
 * @param {Datum[]} data
 * @param {string[]} names
 * @param {string} word
 * @returns {[string, Datum][]}
 */
function named(data, names, word) {
    return data.map((datum, place) => [
        names.at(place) ?? (data.length === 1 ? word : `${word} ${place + 1}`),
        datum,
    ]);
}

/**
 * @param {CallsRecord} record
 * @returns {Story}
 */
export function callsStory(record) {
    const { calls, events } = record;
    const endSteps = calls.map(() => Infinity);
    events.forEach((event, step) => {
        if (event.kind === 'end') endSteps[event.call] = step;
    });
    const everyCard = calls.map((call, id) => callCard(call, id, true));
    const extent = record.complete
        ? `${counted(calls.length, 'call')}.`
        : `Only the first ${counted(calls.length, 'call')}: :limit sets how many.`;
    return {
        title: `Calls in ${shortened(record.form, QUOTED_LENGTH)}`,
        summary: record.error === null ? extent : `${extent} It ended in an error: ${record.error}`,
        legend: [
            ['current', 'this step'],
            ['waiting', 'under way'],
            ['done', 'returned'],
            ['cut', 'did not return'],
        ],
        length: events.length,
        boards: everyCard.flatMap((card) => card.board ?? []),
        texts: everyCard.flatMap((card) => [card.heading, card.text ?? '', card.footing]),

        scene(step) {
            const current = events[step].call;
            const begun = events.slice(0, step + 1).filter((event) => event.kind === 'call').length;
            const cards = calls
                .slice(0, begun)
                .map((call, id) => callCard(call, id, endSteps[id] <= step));
            const stack = cards.filter((card) => card.look === 'waiting').reverse();
            if (cards[current].look !== 'cut') cards[current].look = 'current';
            const rows = stack.slice(0, MOST_ROWS).map(({ id }, place) => ({
                id,
                first: { text: callText(calls[id]) },
                cells: [String(stack.length - place)],
                marked: place === 0,
            }));
            return {
                cards,
                current,
                narration: narrateCall(record, events[step]),
                counts: [['Calls', grouped(begun)], ['Under way', grouped(stack.length)]],
                tables: [{
                    title: 'Under way, the innermost first',
                    columns: ['Call', 'Depth'],
                    rows,
                    omitted: stack.length - rows.length,
                }],
            };
        },

        details(id, step) {
            const call = calls[id];
            const values = endSteps[id] <= step ? (call.values ?? []) : [];
            return {
                title: call.name,
                facts: [
                    ...named(call.arguments, call.parameters, 'argument'),
                    ...named(values, [], 'value'),
                ],
                step: endSteps[id],
            };
        },
    };
}
