// The viewer: reads the record in the page, and joins the story, the stage and the controls.

/** @import { AnyRecord, SolutionRecord, Story } from './types.js' */
import { BoardStage } from './board-stage.js';
import { callsStory } from './calls-story.js';
import { byId } from './elements.js';
import { showDetails, showHeading, showScene } from './panel.js';
import { Player } from './player.js';
import { searchStory } from './search-story.js';
import { solutionStory } from './solution-story.js';
import { TreeStage } from './tree-stage.js';

const ZOOM_FACTOR = 1.5;
const PAN_PIXELS = 120;

/** @typedef {Record<string, () => void>} Commands Each has the id of its button, if it has one. */

/** @type {Record<string, string | undefined>} The command for each key. */
const KEYS = {
    ArrowLeft: 'back',
    ArrowRight: 'forward',
    Home: 'first',
    End: 'last',
    ' ': 'play',
    '+': 'zoom-in',
    '=': 'zoom-in',
    '-': 'zoom-out',
    w: 'whole',
    c: 'follow',
    p: 'only-path',
    f: 'fold',
    u: 'parent',
    Escape: 'unselect',
    'Shift ArrowLeft': 'pan-left',
    'Shift ArrowRight': 'pan-right',
    'Shift ArrowUp': 'pan-up',
    'Shift ArrowDown': 'pan-down',
};

/** @param {Commands} commands */
function bindCommands(commands) {
    for (const [id, command] of Object.entries(commands)) {
        document.getElementById(id)?.addEventListener('click', command);
    }
    document.addEventListener('keydown', (event) => {
        const name = (event.shiftKey && KEYS[`Shift ${event.key}`]) || KEYS[event.key];
        const { target } = event;
        const pressesButton = event.key === ' ' && target instanceof Element &&
            target.matches('button, summary');
        if (event.ctrlKey || event.metaKey || event.altKey || pressesButton) return;
        if (!name || !(name in commands) || target instanceof HTMLSelectElement) return;
        event.preventDefault();
        commands[name]();
    });
}

/**
 * @param {Player} player
 * @returns {Commands}
 */
function playerCommands(player) {
    return {
        first: () => player.goTo(0),
        back: () => player.goTo(player.step - 1),
        play: () => player.playOrPause(),
        forward: () => player.goTo(player.step + 1),
        last: () => player.goTo(player.last),
    };
}

/** @param {SolutionRecord} record */
function viewSolution(record) {
    const story = solutionStory(record);
    const stage = new BoardStage(byId('picture', HTMLElement), record.goal, record.moves);
    const player = new Player(story.length, () => {
        const scene = story.scene(player.step);
        stage.show(scene, player.step);
        showScene(scene, (row) => player.goTo(row.step ?? 0));
    });
    showHeading(story);
    bindCommands(playerCommands(player));
    player.goTo(0);
}

/** A story that is told as a tree, and the node that the user has selected in it. */
class TreeViewer {
    /** @param {Story} story */
    constructor(story) {
        this.story = story;
        this.scene = story.scene(0);
        /** @type {number | undefined} */
        this.selected = undefined;
        this.stage = new TreeStage(byId('tree', HTMLCanvasElement), story, {
            select: (id) => this.select(id),
            moved: () => this.showCamera(),
        });
        this.player = new Player(story.length, () => this.showStep());
        showHeading(story);
        bindCommands({
            ...playerCommands(this.player),
            ...this.cameraCommands(),
            ...this.nodeCommands(),
        });
        this.showStep();
    }

    get focus() {
        return this.selected ?? this.scene.current;
    }

    showStep() {
        this.scene = this.story.scene(this.player.step);
        showScene(this.scene, (row) => {
            this.stage.camera.mode = 'follow';
            this.select(row.id);
        });
        this.select(undefined);
    }

    /** @param {number | undefined} id */
    select(id) {
        const { stage, player } = this;
        this.selected = id;
        const details = this.story.details(this.focus, player.step);
        showDetails(details, id !== undefined);
        stage.show(this.scene, this.focus);
        const fold = byId('fold', HTMLButtonElement);
        fold.textContent = stage.folded.has(this.focus) ? 'Unfold' : 'Fold';
        fold.disabled = !this.scene.cards.some((card) => card.parent === this.focus);
        byId('its-step', HTMLButtonElement).disabled = details.step === player.step;
        const [shown, all] = [stage.places.length, this.scene.cards.length];
        stage.canvas.ariaLabel = `The tree, with ${shown} of ${all} nodes shown`;
        this.showCamera();
    }

    showCamera() {
        const { camera, onlyPath } = this.stage;
        byId('follow', HTMLElement).ariaPressed = String(camera.mode === 'follow');
        byId('whole', HTMLElement).ariaPressed = String(camera.mode === 'whole');
        byId('only-path', HTMLElement).ariaPressed = String(onlyPath);
        this.stage.refresh();
    }

    /** @returns {Commands} */
    cameraCommands() {
        const { camera } = this.stage;
        /** @param {() => void} change */
        const command = (change) => () => {
            change();
            this.showCamera();
        };
        return {
            'zoom-in': command(() => camera.zoom(ZOOM_FACTOR)),
            'zoom-out': command(() => camera.zoom(1 / ZOOM_FACTOR)),
            'pan-left': command(() => camera.pan(PAN_PIXELS, 0)),
            'pan-right': command(() => camera.pan(-PAN_PIXELS, 0)),
            'pan-up': command(() => camera.pan(0, PAN_PIXELS)),
            'pan-down': command(() => camera.pan(0, -PAN_PIXELS)),
            whole: command(() => {
                camera.mode = 'whole';
            }),
            follow: command(() => {
                camera.mode = 'follow';
                camera.chosenScale = undefined;
            }),
        };
    }

    /** @returns {Commands} */
    nodeCommands() {
        const { stage, player } = this;
        return {
            fold: () => {
                if (!stage.folded.delete(this.focus)) stage.folded.add(this.focus);
                this.select(this.selected);
            },
            'only-path': () => {
                stage.onlyPath = !stage.onlyPath;
                this.select(this.selected);
            },
            parent: () => {
                const card = this.scene.cards.find(({ id }) => id === this.focus);
                this.select(card?.parent ?? this.selected);
            },
            unselect: () => this.select(undefined),
            'its-step': () => player.goTo(this.story.details(this.focus, player.step).step),
        };
    }
}

/** @type {unknown} */
const embedded = JSON.parse(byId('record', HTMLScriptElement).text);
const pageRecord = /** @type {AnyRecord} */ (embedded);
document.body.className = pageRecord.kind === 'solution' ? 'of-solution' : 'of-tree';
if (pageRecord.kind === 'solution') viewSolution(pageRecord);
else if (pageRecord.kind === 'search') new TreeViewer(searchStory(pageRecord));
else new TreeViewer(callsStory(pageRecord));
