// Numbers and counts as text.

/** The most rows that a table shows. */
export const MOST_ROWS = 40;

/**
 * An integer in full, and anything else to two places.
 * @param {number} number
 */
export function numeral(number) {
    return Number.isInteger(number) ? String(number) : number.toFixed(2);
}

/** @param {number} count */
export function grouped(count) {
    return count.toLocaleString('en-US');
}

/**
 * As in "1 node" and "2,500 nodes".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
    return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
