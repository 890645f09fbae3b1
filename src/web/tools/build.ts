// Usage, in the root: build.ts SITE WASM-FOLDER LIBRARY-SOURCES EMSCRIPTEN
// Writes the site's files in the folder SITE. scripts/web runs this.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

import { bundle, bundleWithLisp } from './bundle';
import { makePages, makeStarts } from './content';
import { makeLicencePage } from './licences';

const [site = '', wasmFolder = '', sources = '', emscripten = ''] = process.argv.slice(2);

function hashOf(contents: string | Buffer): string {
    return `sha256-${createHash('sha256').update(contents).digest('base64')}`;
}

const pages = [...makePages(), makeLicencePage(sources, emscripten)];
const content = `export const starts = ${JSON.stringify(makeStarts())};
                 export const pages = ${JSON.stringify(pages)};`;

const files = new Map<string, string | Buffer>([
    ['index.html', readFileSync('src/web/index.html')],
    ['icon.svg', readFileSync('src/web/icon.svg')],
    ['style.css', await bundle('src/web/styles/style.css')],
    ['main.js', await bundleWithLisp('src/web/main.ts', wasmFolder, { 'site-content': content })],
    ['tilelisp.bin', readFileSync(`${wasmFolder}/tilelisp.bin`)],
]);

const FILES = JSON.stringify(
    Object.fromEntries([...files].map(([name, contents]) => [name, hashOf(contents)])),
);
const define = { FILES, VERSION: JSON.stringify(hashOf(FILES)) };
files.set('offline.js', await bundle('src/web/offline/offline.ts', { define }));

mkdirSync(site, { recursive: true });
for (const [name, contents] of files) writeFileSync(`${site}/${name}`, contents);
