// The site's figures in docs/performance.md. scripts/bench-web runs this, in the root.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';

import { serve } from '../../src/web/tools/server';
import { addressOf, launch, stop } from './browser';
import { filesUnder, openLisp } from './lisp';

const RUNS = 3;
const [yardstick = '', boards = ''] = process.argv.slice(2);

async function bestOf(measure: () => number | Promise<number>): Promise<number> {
    let best = Infinity;
    for (let run = 0; run < RUNS; run++) best = Math.min(best, await measure());
    return best;
}

function nativeSeconds(program: string, words: string[], input = ''): number {
    const start = performance.now();
    execFileSync(program, words, { input, env: { ...process.env, TILELISP_NATIVE: 'never' } });
    return (performance.now() - start) / 1000;
}

/** The seconds from asking for the page until its prompt is ready, with nothing cached. */
async function firstPrompt(address: string): Promise<number> {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    await page.goto(address);
    const moment = await page.waitForFunction(
        () => document.querySelector('#status.ready') && performance.now(),
        { polling: 'mutation' },
    );
    const milliseconds = (await moment.jsonValue()) as number;
    await context.close();
    return milliseconds / 1000;
}

const sizes = filesUnder('build/site').map((name) => gzipSync(readFileSync(name)).length);
const megabytes = sizes.reduce((sum, size) => sum + size) / 1e6;
console.log(`The site, compressed: ${megabytes.toFixed(2)} MB (target 2.5)`);

const browser = await launch();
const server = await serve('build/site', 0);
const seconds = await bestOf(() => firstPrompt(addressOf(server)));
console.log(`First prompt: ${seconds.toFixed(2)} s`);
if (boards !== '') {
    const unit = await bestOf(() => nativeSeconds(yardstick, ['-m'], readFileSync(boards, 'utf8')));
    console.log(`First prompt: ${(seconds / unit).toFixed(2)} Y (target 2)`);
}
stop(server);

const programs = filesUnder('tests/bench/programs').filter((name) => name.endsWith('.lisp'));
const lisp = await openLisp(browser, 'build/web/wasm', programs);
let product = 1;
for (const program of programs) {
    const native = await bestOf(() => nativeSeconds('build/tilelisp', [program]));
    const inBrowser = await bestOf(async () => {
        const { output, seconds } = await lisp.run(program);
        assert.equal(output, readFileSync(program.replace(/lisp$/, 'out'), 'utf8'));
        return seconds;
    });
    product *= inBrowser / native;
    const times = `${inBrowser.toFixed(2)} s, ${(inBrowser / native).toFixed(2)} times the VM's`;
    console.log(`${basename(program, '.lisp').padEnd(10)} ${times}`);
}
console.log(`Geometric mean: ${(product ** (1 / programs.length)).toFixed(2)} (target 2)`);
await browser.close();
