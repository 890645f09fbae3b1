// Where the nodes of a tree go, in columns and rows.
//
// This is Reingold and Tilford's idea. Each subtree is laid out alone, and then set as close to its
// elder siblings as their outlines allow; the parent goes in the middle above them. Nothing here
// recurses, since a depth-first search may be thousands of nodes deep.

/** @import { Card } from './types.js' */

/**
 * A card in the tree. `hidden` counts the nodes that are folded away below it.
 * @typedef {object} Place
 * @property {Card} card
 * @property {Place | undefined} parent
 * @property {Place[]} children
 * @property {number} hidden
 * @property {number} column
 * @property {number} row
 */

/**
 * The leftmost and rightmost column in each row of a subtree, the deepest row first. `shift` is
 * to be added to them all, so that a subtree can be moved in one step.
 * @typedef {{ left: number[], right: number[], shift: number }} Outline
 */

/**
 * Moves `next` until it just clears `elder`. Returns how far it went, and the outline of both.
 * @param {Outline} elder
 * @param {Outline} next
 */
function setBeside(elder, next) {
    const shared = Math.min(elder.left.length, next.left.length);
    let distance = -Infinity;
    for (let row = 1; row <= shared; row++) {
        const right = elder.right[elder.right.length - row] + elder.shift;
        distance = Math.max(distance, right + 1 - (next.left[next.left.length - row] + next.shift));
    }
    next.shift += distance;
    // The deeper outline is kept, and takes one side of its top rows from the other.
    const [kept, other] = elder.left.length >= next.left.length ? [elder, next] : [next, elder];
    const side = kept === elder ? 'right' : 'left';
    for (let row = 1; row <= shared; row++) {
        kept[side][kept[side].length - row] =
            other[side][other[side].length - row] + other.shift - kept.shift;
    }
    return { distance, outline: kept };
}

/**
 * Gives `siblings` their columns, counted from the middle of them all, and returns their outline.
 * @param {Place[]} siblings
 * @param {Map<Place, Outline>} outlines
 * @returns {Outline}
 */
function arrange(siblings, outlines) {
    /** @type {Outline | undefined} */
    let all;
    for (const sibling of siblings) {
        const own = /** @type {Outline} */ (outlines.get(sibling));
        const { distance, outline } = all ? setBeside(all, own) : { distance: 0, outline: own };
        sibling.column = distance;
        all = outline;
    }
    if (!all) return { left: [], right: [], shift: 0 };
    const middle = siblings[siblings.length - 1].column / 2;
    for (const sibling of siblings) sibling.column -= middle;
    all.shift -= middle;
    return all;
}

/**
 * @param {Card[]} cards Each comes after its parent.
 * @param {(card: Card) => boolean} isFolded
 * @returns {{ places: Place[], placeOf: Map<number, Place> }} A card that is folded away has the
 *     place of the ancestor that hides it.
 */
export function layOut(cards, isFolded) {
    /** @type {Place[]} */
    const places = [];
    /** @type {Map<number, Place>} */
    const placeOf = new Map();
    for (const card of cards) {
        const parent = card.parent === null ? undefined : placeOf.get(card.parent);
        if (parent && isFolded(parent.card)) {
            parent.hidden++;
            placeOf.set(card.id, parent);
            continue;
        }
        const row = parent ? parent.row + 1 : 0;
        const place = { card, parent, children: [], hidden: 0, column: 0, row };
        parent?.children.push(place);
        places.push(place);
        placeOf.set(card.id, place);
    }

    /** @type {Map<Place, Outline>} */
    const outlines = new Map();
    for (const place of [...places].reverse()) {
        const outline = arrange(place.children, outlines);
        outline.left.push(-outline.shift);
        outline.right.push(-outline.shift);
        outlines.set(place, outline);
    }
    arrange(places.filter((place) => !place.parent), outlines);
    for (const place of places) place.column += place.parent?.column ?? 0;
    return { places, placeOf };
}
