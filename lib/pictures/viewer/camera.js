// Which part of the tree is in view, and the gestures that change that.

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ left: number, right: number, top: number, bottom: number }} Extent
 */

/** Below this scale, text cannot be read and nodes are drawn as dots. */
export const DOT_SCALE = 0.3;
/** A tree that fits at this scale is shown whole while the search is followed. */
const READABLE_SCALE = 0.85;
const LARGEST_SCALE = 3;
const MARGIN = 20;

export class Camera {
    /** @param {HTMLElement} frame */
    constructor(frame) {
        this.frame = frame;
        /** @type {'follow' | 'whole' | 'free'} */
        this.mode = 'follow';
        /** @type {number | undefined} The scale that the user has chosen for following. */
        this.chosenScale = undefined;
        /** @type {Extent} */
        this.extent = { left: 0, right: 1, top: 0, bottom: 1 };
        /** The point of the tree in the middle of the frame, and the scale. */
        this.now = { x: 0, y: 0, scale: 1 };
        this.target = { ...this.now };
    }

    get fitWidth() {
        return (this.frame.clientWidth - 2 * MARGIN) / (this.extent.right - this.extent.left);
    }

    get fitHeight() {
        return (this.frame.clientHeight - 2 * MARGIN) / (this.extent.bottom - this.extent.top);
    }

    /**
     * The scales across and down. A large tree is far wider than it is deep, or far deeper than it
     * is wide, so among the dots each direction stops shrinking once it fits.
     */
    get scales() {
        /** @param {number} fit */
        const scale = (fit) => Math.max(this.now.scale, Math.min(fit, DOT_SCALE));
        return { x: scale(this.fitWidth), y: scale(this.fitHeight) };
    }

    /**
     * Returns the function from a point of the tree to a point of the frame.
     * @returns {(point: Point) => Point}
     */
    projection() {
        const { scales, now } = this;
        const [width, height] = [this.frame.clientWidth, this.frame.clientHeight];
        return ({ x, y }) => ({
            x: (x - now.x) * scales.x + width / 2,
            y: (y - now.y) * scales.y + height / 2,
        });
    }

    /**
     * Chooses where to go, as the mode says.
     * @param {Extent} extent
     * @param {Point} focus
     */
    aim(extent, focus) {
        this.extent = extent;
        if (this.mode === 'free') return;
        const fit = Math.min(this.fitWidth, this.fitHeight, 1.15);
        const scale =
            this.mode === 'whole' ? fit : (this.chosenScale ?? Math.max(fit, READABLE_SCALE));
        this.target = {
            x: centreOn(focus.x, extent.left, extent.right, this.fitWidth / scale),
            y: centreOn(focus.y, extent.top, extent.bottom, this.fitHeight / scale),
            scale,
        };
    }

    /**
     * Goes a fraction of the way to the target, and says whether it has arrived.
     * @param {number} fraction
     */
    advance(fraction) {
        const { now, target } = this;
        const ratio = target.scale / now.scale;
        const pixels = Math.hypot(target.x - now.x, target.y - now.y) * now.scale;
        const arrived = pixels < 0.5 && Math.abs(ratio - 1) < 0.002;
        const part = arrived ? 1 : fraction;
        now.x += (target.x - now.x) * part;
        now.y += (target.y - now.y) * part;
        now.scale *= ratio ** part;
        return arrived;
    }

    /**
     * Moves the picture by so many pixels.
     * @param {number} across
     * @param {number} down
     */
    pan(across, down) {
        const { scales } = this;
        this.now.x -= across / scales.x;
        this.now.y -= down / scales.y;
        this.mode = 'free';
        this.target = { ...this.now };
    }

    /**
     * Zooms about a point of the frame. With none, a camera that follows the search goes on so.
     * @param {number} factor
     * @param {Point} [point]
     */
    zoom(factor, point) {
        const least = Math.min(this.fitWidth, this.fitHeight, DOT_SCALE) / 2;
        const scale = Math.min(LARGEST_SCALE, Math.max(least, this.target.scale * factor));
        if (!point && this.mode === 'follow') {
            this.chosenScale = scale;
            return;
        }
        const across = point ? point.x - this.frame.clientWidth / 2 : 0;
        const down = point ? point.y - this.frame.clientHeight / 2 : 0;
        this.pan(-across, -down);
        this.now.scale = scale;
        this.pan(across, down);
    }
}

/**
 * The point to put in the middle, along one direction: as near to `focus` as can be without
 * showing empty space beyond the tree.
 * @param {number} focus
 * @param {number} low
 * @param {number} high
 * @param {number} share How much of the tree is in view, where 1 is all of it.
 */
function centreOn(focus, low, high, share) {
    const half = (Math.min(share, 1) * (high - low)) / 2;
    return Math.min(Math.max(focus, low + half), high - half);
}

/**
 * Lets a mouse or fingers drag, pinch and scroll.
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {{ moved: () => void, clicked: (point: Point) => void }} listener
 */
export function watchGestures(surface, camera, listener) {
    const CLICK_SLACK = 5;
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    let travel = 0;
    /** @param {MouseEvent} event */
    const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
    /** @type {(a: Point, b: Point) => number} */
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

    surface.addEventListener('pointerdown', (event) => {
        surface.setPointerCapture(event.pointerId);
        if (pointers.size === 0) travel = 0;
        pointers.set(event.pointerId, pointOf(event));
    });
    surface.addEventListener('pointermove', (event) => {
        const [before, after] = [pointers.get(event.pointerId), pointOf(event)];
        if (!before) return;
        const other = [...pointers.values()].find((point) => point !== before);
        pointers.set(event.pointerId, after);
        travel += distance(before, after);
        if (travel <= CLICK_SLACK) return;
        if (other) camera.zoom(distance(after, other) / (distance(before, other) || 1), other);
        else camera.pan(after.x - before.x, after.y - before.y);
        listener.moved();
    });
    surface.addEventListener('pointerup', (event) => {
        pointers.delete(event.pointerId);
        if (travel <= CLICK_SLACK) listener.clicked(pointOf(event));
    });
    surface.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
    surface.addEventListener('wheel', (event) => {
        event.preventDefault();
        const pixels = event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
        camera.zoom(Math.exp(-pixels / 400), pointOf(event));
        listener.moved();
    }, { passive: false });
}
