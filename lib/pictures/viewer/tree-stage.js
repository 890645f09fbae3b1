// The stage for a tree. It is a canvas, on which only what is in view is drawn, so that thousands
// of nodes cost little. After each step the nodes glide to their new places.

/** @import { Point } from './camera.js' */
/** @import { Place } from './layout.js' */
/** @import { Scene, Story } from './types.js' */
import { Camera, DOT_SCALE, watchGestures } from './camera.js';
import { CARD_FONT, CardPainter } from './cards.js';
import { layOut } from './layout.js';

const COLUMN_GAP = 14;
const ROW_GAP = 40;
/** The milliseconds in which a node covers most of its way. */
const GLIDE_TIME = 70;

export class TreeStage {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Story} story
     * @param {{ select: (id: number | undefined) => void, moved: () => void }} listener
     */
    constructor(canvas, story, listener) {
        this.canvas = canvas;
        this.camera = new Camera(canvas);
        /** @type {Map<string, string>} */
        this.colours = new Map();
        this.painter = new CardPainter(story, (name) => this.colour(name));
        /** @type {Set<number>} The nodes that the user has folded. */
        this.folded = new Set();
        /** Whether all that is off the path to the node in focus is folded too. */
        this.onlyPath = false;
        /** @type {Place[]} */
        this.places = [];
        /** @type {Place | undefined} The node that is selected, or else that of this step. */
        this.focus = undefined;
        /** @type {Map<number, Point>} Where each node is now, on its way to its place. */
        this.points = new Map();
        /** @type {number | undefined} The time of the last frame, while things are moving. */
        this.lastFrame = undefined;

        watchGestures(canvas, this.camera, {
            moved: listener.moved,
            clicked: (point) => listener.select(this.placeAt(point)?.card.id),
        });
        new ResizeObserver(() => this.refresh()).observe(canvas);
        matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
            this.colours.clear();
            this.refresh();
        });
    }

    /** @param {string} name A colour of viewer.css. */
    colour(name) {
        const value =
            this.colours.get(name) ?? getComputedStyle(this.canvas).getPropertyValue(`--${name}`);
        this.colours.set(name, value);
        return value;
    }

    /**
     * @param {Scene} scene
     * @param {number} focus
     */
    show({ cards }, focus) {
        const parents = new Map(cards.map((card) => [card.id, card.parent]));
        /** @type {Set<number>} */
        const path = new Set();
        for (let id = focus; id >= 0; id = parents.get(id) ?? -1) path.add(id);
        const { places, placeOf } = layOut(
            cards,
            ({ id }) => this.folded.has(id) || (this.onlyPath && !path.has(id)),
        );
        const before = this.points;
        this.points = new Map();
        for (const place of places) {
            // A new node comes out of its parent.
            const from = before.get(place.card.id) ?? (place.parent && this.pointOf(place.parent));
            this.points.set(place.card.id, { ...(from ?? this.homeOf(place)) });
        }
        this.places = places;
        this.focus = placeOf.get(focus);
        this.refresh();
        if (before.size === 0) this.camera.advance(1);
    }

    /** @param {Place} place */
    homeOf({ column, row }) {
        const { width, tallest } = this.painter;
        return { x: column * (width + COLUMN_GAP), y: row * (tallest + ROW_GAP) };
    }

    /** @param {Place} place */
    pointOf(place) {
        return this.points.get(place.card.id) ?? this.homeOf(place);
    }

    /** Aims the camera afresh, and sets things moving. */
    refresh() {
        if (!this.focus || this.canvas.clientHeight === 0) return;
        const { width, tallest } = this.painter;
        const extent = { left: 0, right: 0, top: 0, bottom: 0 };
        for (const place of this.places) {
            const { x, y } = this.homeOf(place);
            extent.left = Math.min(extent.left, x - width / 2);
            extent.right = Math.max(extent.right, x + width / 2);
            extent.bottom = Math.max(extent.bottom, y + tallest);
        }
        const { x, y } = this.homeOf(this.focus);
        this.camera.aim(extent, { x, y: y + tallest / 2 });
        if (this.lastFrame !== undefined) return;
        this.lastFrame = performance.now();
        this.canvas.setAttribute('aria-busy', 'true');
        requestAnimationFrame(() => this.animate());
    }

    animate() {
        const now = performance.now();
        const fraction = matchMedia('(prefers-reduced-motion: reduce)').matches
            ? 1
            : 1 - Math.exp(((this.lastFrame ?? now) - now) / GLIDE_TIME);
        let settled = this.camera.advance(fraction);
        for (const place of this.places) {
            const [point, home] = [this.pointOf(place), this.homeOf(place)];
            const near = Math.hypot(home.x - point.x, home.y - point.y) < 0.5;
            point.x += (home.x - point.x) * (near ? 1 : fraction);
            point.y += (home.y - point.y) * (near ? 1 : fraction);
            settled &&= near;
        }
        this.paint();
        this.lastFrame = settled ? undefined : now;
        if (settled) this.canvas.setAttribute('aria-busy', 'false');
        else requestAnimationFrame(() => this.animate());
    }

    /**
     * The node under a point of the frame. A dot counts as being a finger's width across.
     * @param {Point} point
     */
    placeAt(point) {
        const project = this.camera.projection();
        const { scale } = this.camera.now;
        const reach = scale < DOT_SCALE ? 12 : 0;
        let nearest;
        let least = Infinity;
        for (const place of this.places) {
            const { x, y } = project(this.pointOf(place));
            const halfHeight = reach ? 0 : (this.painter.height(place.card) * scale) / 2;
            const [across, down] = [Math.abs(point.x - x), Math.abs(point.y - y - halfHeight)];
            const inside =
                across <= (reach || (this.painter.width * scale) / 2) && down <= halfHeight + reach;
            if (inside && across + down < least) [nearest, least] = [place, across + down];
        }
        return nearest;
    }

    paint() {
        const { canvas } = this;
        const pen = canvas.getContext('2d');
        if (!pen) return;
        canvas.width = canvas.clientWidth * devicePixelRatio;
        canvas.height = canvas.clientHeight * devicePixelRatio;
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.textAlign = 'center';
        pen.textBaseline = 'middle';
        const project = this.camera.projection();
        /** @param {Place} place */
        const spot = (place) => project(this.pointOf(place));

        const path = [];
        for (let place = this.focus; place; place = place.parent) path.push(place);
        const pathColour = this.focus?.card.look === 'solution' ? 'solution' : 'current';
        this.paintEdges(pen, this.places, spot, 'line', 1);
        this.paintEdges(pen, path, spot, pathColour, 3);
        if (this.camera.now.scale < DOT_SCALE) this.paintDots(pen, spot);
        else this.paintCards(pen, spot);
    }

    /**
     * @param {CanvasRenderingContext2D} pen
     * @param {Place[]} places
     * @param {(place: Place) => Point} spot
     * @param {string} colour
     * @param {number} thickness
     */
    paintEdges(pen, places, spot, colour, thickness) {
        const { scale } = this.camera.now;
        const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
        pen.strokeStyle = this.colour(colour);
        pen.lineWidth = thickness;
        for (const place of places) {
            if (!place.parent) continue;
            const [from, to] = [spot(place.parent), spot(place)];
            const aside = Math.max(from.x, to.x) < 0 || Math.min(from.x, to.x) > width;
            if (aside || to.y < 0 || from.y > height) continue;
            pen.beginPath();
            if (scale < DOT_SCALE) {
                pen.moveTo(from.x, from.y);
                pen.lineTo(to.x, to.y);
            } else {
                const top = from.y + this.painter.height(place.parent.card) * scale;
                const bend = to.y - ROW_GAP * 0.6 * scale;
                pen.moveTo(from.x, top);
                pen.lineTo(from.x, bend);
                pen.lineTo(to.x, bend);
                pen.lineTo(to.x, to.y);
            }
            pen.stroke();
        }
    }

    /**
     * @param {CanvasRenderingContext2D} pen
     * @param {(place: Place) => Point} spot
     */
    paintDots(pen, spot) {
        const side = Math.min(12, Math.max(3, this.painter.width * this.camera.scales.x * 0.6));
        for (const place of this.places) {
            const { x, y } = spot(place);
            pen.fillStyle = this.colour(place.card.look);
            pen.fillRect(x - side / 2, y - side / 2, side, place.hidden ? 2 * side : side);
        }
        if (!this.focus) return;
        const { x, y } = spot(this.focus);
        pen.beginPath();
        pen.arc(x, y, side + 4, 0, 2 * Math.PI);
        pen.strokeStyle = this.colour('ink');
        pen.lineWidth = 2;
        pen.stroke();
    }

    /**
     * @param {CanvasRenderingContext2D} pen
     * @param {(place: Place) => Point} spot
     */
    paintCards(pen, spot) {
        const { scale } = this.camera.now;
        const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
        const reach = (this.painter.width + this.painter.tallest) * scale;
        for (const place of this.places) {
            const { x, y } = spot(place);
            if (x < -reach || x > width + reach || y < -reach || y > height + reach) continue;
            pen.save();
            pen.translate(x, y);
            pen.scale(scale, scale);
            this.painter.paint(pen, place.card, place.hidden, place === this.focus);
            pen.font = CARD_FONT;
            pen.textAlign = 'left';
            pen.fillStyle = this.colour('faint');
            pen.fillText(place.card.edge, 6, -ROW_GAP * 0.32);
            pen.restore();
        }
    }
}
