// A browser with the WebAssembly build and no page around it.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Browser } from 'puppeteer-core';

import { bundleWithLisp } from '../../src/web/tools/bundle';
import { serve } from '../../src/web/tools/server';
import { addressOf, stop } from './browser';
import type { FileList, Outcome } from './harness';

export interface Lisp {
    test(file: string): Promise<Outcome>;
    run(...words: string[]): Promise<Outcome>;
}

export function filesUnder(...folders: string[]): string[] {
    return folders
        .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .sort();
}

/** Starts the build in `wasmFolder`, with a copy of the files `names`. */
export async function openLisp(browser: Browser, wasmFolder: string, names: string[]) {
    const folder = `${wasmFolder}/harness`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/index.html`, '<script type="module" src="harness.js"></script>');
    writeFileSync(`${folder}/harness.js`, await bundleWithLisp('tests/web/harness.ts', wasmFolder));
    copyFileSync(`${wasmFolder}/tilelisp.bin`, `${folder}/tilelisp.bin`);

    const server = await serve(folder, 0);
    const page = await browser.newPage();
    const list: FileList = names.map((name) => [name, readFileSync(name, 'utf8')]);
    await page.goto(addressOf(server));
    await page.evaluate((list) => window.harness.load(list), list);
    stop(server);
    return {
        test: (file) => page.evaluate((file) => window.harness.test(file), file),
        run: (...words) => page.evaluate((words) => window.harness.run(words), words),
    } satisfies Lisp;
}
