// Drives the pages that draw-search, draw-solution and draw-calls write. Run it in the root of the
// source, with $TILELISP naming the program. The road map's figures are Russell and Norvig's.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Browser, KeyInput, Page } from 'puppeteer-core';
import { launch } from './browser';

const QUEUE_ALGORITHMS = [
    'astar', 'rbfs', 'beam', 'uniform-cost', 'breadth-first', 'depth-first', 'greedy',
];

const folder = mkdtempSync(join(tmpdir(), 'viewer-'));
let browser: Browser;
let page: Page;
/** What no page may do: fail, complain, or ask for anything but itself. */
const mishaps: string[] = [];

async function open(name: string, width = 1100) {
    await page.setViewport({ width, height: 700 });
    await page.goto(pathToFileURL(join(folder, `${name}.html`)).href);
}

async function press(...keys: KeyInput[]) {
    for (const key of keys) await page.keyboard.press(key);
}

function text(selector: string) {
    return page.$eval(selector, (found) => found.textContent);
}

/** The rows of the first table, each as its cells with spaces between. */
function rows() {
    return page.$$eval('#tables section:first-child tbody tr', (found) =>
        found.map((row) => [...row.cells].map((cell) => cell.textContent).join(' ')),
    );
}

function pairs(list: string) {
    return page.$$eval(`${list} > div`, (found) =>
        found.map((pair) => [...pair.children].map((part) => part.textContent).join(' ')),
    );
}

async function goTo(step: number) {
    await page.$eval('input#slider', (slider, value) => {
        slider.valueAsNumber = value;
        slider.dispatchEvent(new Event('input'));
    }, step);
}

/** What the canvas shows, once it has come to rest. */
async function picture() {
    await page.waitForSelector('canvas[aria-busy="false"]');
    return page.$eval('canvas', (canvas) => canvas.toDataURL());
}

async function nodesShown() {
    const label = await page.$eval('canvas', (canvas) => canvas.ariaLabel);
    return Number(/\d+/.exec(label ?? '')?.[0]);
}

/** Steps to the end, and returns each choice with the head of the frontier just before it. */
function choicesAndHeads() {
    return page.evaluate(() => {
        const describeState = (holder: Element | null) =>
            holder?.querySelector('[role=img]')?.ariaLabel ?? holder?.textContent;
        const found = [];
        for (let left = Number(document.querySelector('input')?.max); left > 0; left--) {
            const head = describeState(document.querySelector('#tables td'));
            document.getElementById('forward')?.click();
            if (/expanded|goal/.test(document.getElementById('details-title')?.textContent ?? '')) {
                found.push({ head, choice: describeState(document.querySelector('#facts dd')) });
            }
        }
        return found;
    });
}

void describe('the viewer', () => {
    before(async () => {
        const tilelisp = resolve(process.env.TILELISP ?? 'build/tilelisp');
        execFileSync(tilelisp, [resolve('tests/web/viewer.lisp')], { cwd: folder });
        browser = await launch();
        page = await browser.newPage();
        page.setDefaultTimeout(120_000);
        await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
        page.on('pageerror', (error) => mishaps.push(String(error)));
        page.on('console', (message) => mishaps.push(message.text()));
        page.on('request', (request) => {
            if (!request.isNavigationRequest()) mishaps.push(request.url());
        });
    });

    afterEach(() => assert.deepEqual(mishaps.splice(0), []));

    after(async () => {
        rmSync(folder, { recursive: true });
        await browser.close();
    });

    void it('shows Bucharest waiting at 450 while Pitesti goes first', async () => {
        await open('roads-astar');
        await press('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight');
        assert.deepEqual(await rows(), [
            'PITESTI 417 317 100',
            'TIMISOARA 447 118 329',
            'ZERIND 449 75 374',
            'BUCHAREST 450 450 0',
            'CRAIOVA 526 366 160',
            'ORADEA 671 291 380',
        ]);
        await page.click('#forward');
        assert.match(await text('#narration'), /^Expand PITESTI.*BUCHAREST that cost 450/);
        assert.equal((await rows())[0], 'BUCHAREST 418 418 0');
        await press('End');
        assert.match(await text('#narration'), /4 steps at a cost of 418/);
        await press('ArrowLeft', 'ArrowLeft');
        assert.equal((await rows())[3], 'BUCHAREST 450 450 0');
    });

    void it('lists the frontier in the order in which each algorithm takes it', async () => {
        for (const name of QUEUE_ALGORITHMS.flatMap((name) => [`roads-${name}`, `board-${name}`])) {
            await open(name);
            const steps = await choicesAndHeads();
            assert.ok(steps.length > 3, name);
            for (const { head, choice } of steps) assert.equal(head, choice, name);
        }
    });

    void it('shows the bound of IDA*, and what it cut off', async () => {
        await open('roads-ida');
        await goTo(4);
        assert.deepEqual(await rows(), [
            'SIBIU 393 140 253',
            'TIMISOARA 447 118 329',
            'ZERIND 449 75 374',
        ]);
        assert.deepEqual((await pairs('#counts')).slice(1), [
            'Bound 366',
            'Cut off 3',
            'Next bound 393',
        ]);
        await press('ArrowRight');
        assert.equal(await nodesShown(), 1);
        await press('End');
        assert.equal((await pairs('#counts'))[1], 'Bound 418');
        await open('board-iterative-deepening');
        await press('End');
        assert.match(await text('#narration'), /stopped at the :limit/);
    });

    void it('plays to the end, and pauses', async () => {
        await open('roads-astar');
        await page.select('#speed', '0.5');
        await page.click('#play');
        assert.equal(await text('#play'), 'Pause');
        await press('Space');
        assert.equal(await text('#play'), 'Play');
        await page.select('#speed', '10');
        await page.click('#play');
        await page.waitForFunction(() => document.getElementById('play')?.textContent === 'Play');
        assert.equal(await text('#position'), 'Step 6 of 6');
    });

    void it('selects, folds, pans and zooms', async () => {
        await open('roads-astar');
        await picture();
        await page.click('canvas');
        assert.equal(await text('#details-title'), 'Selected: waiting');
        await goTo(4);
        await press('u', 'f');
        assert.equal((await pairs('#facts'))[0], 'state SIBIU');
        assert.equal(await nodesShown(), 4);
        await press('f', 'Escape');
        assert.equal(await nodesShown(), 10);

        const followed = await picture();
        await page.mouse.move(300, 300);
        await page.mouse.down();
        await page.mouse.move(400, 350);
        await page.mouse.up();
        const dragged = await picture();
        assert.notEqual(dragged, followed);
        await press('+');
        assert.notEqual(await picture(), dragged);
        await press('c');
        assert.equal(await picture(), followed);
    });

    void it('holds 5,000 expansions, wide or deep', async () => {
        for (const name of ['deep', 'large']) {
            await open(name);
            await press('End', 'w');
            await picture();
            assert.equal((await pairs('#counts'))[0], 'Expanded 5,000');
            assert.ok((await nodesShown()) > 5000);
        }
        await press('p');
        assert.ok((await nodesShown()) < 60);
    });

    void it('slides the tiles of a solution', async () => {
        await open('moves');
        await press('ArrowRight');
        assert.equal(await text('#narration'), 'Slide tile 8 right.');
        await page.waitForSelector('.large-board[aria-label="3 1 2 6 4 5 7 0 8"]');
        await page.click('tbody tr:last-child');
        assert.equal(await text('#narration'), 'Slide tile 3 down. That is the goal.');
        await open('solved');
        await press('Space');
        assert.equal(await text('#position'), 'Step 0 of 0');
    });

    void it('shows calls with their arguments and values', async () => {
        await open('calls');
        await goTo(2);
        assert.deepEqual(await rows(), ['(FIB 2) 3', '(FIB 3) 2', '(FIB 4) 1']);
        await press('End');
        assert.deepEqual(await pairs('#facts'), ['n 4', 'value 3']);
        assert.equal(await nodesShown(), 9);
    });

    void it("keeps the user's text as text", async () => {
        await open('markup');
        assert.equal(
            (await pairs('#facts'))[0],
            '|<i>| "</script><img src=x onerror=alert(1)><!--"',
        );
        assert.equal(await page.$('img, b, #facts i'), null);
    });

    void it('fits a narrow window', async () => {
        for (const name of ['board-astar', 'roads-ida', 'moves', 'calls', 'markup']) {
            await open(name, 360);
            await press('End');
            const width = await page.evaluate(() => document.documentElement.scrollWidth);
            assert.equal(width, 360, name);
        }
    });
});
