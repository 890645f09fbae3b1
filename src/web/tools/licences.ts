// The page of licences. Each text is read from the very source that the site is built from.
import { readFileSync } from 'node:fs';

import type { Page } from 'site-content';

import { escapeHtml } from './content';

interface Part {
    name: string;
    licence: string;
    text: string;
}

function read(...paths: string[]): string {
    return paths.map((path) => readFileSync(path, 'utf8')).join('\n\n');
}

function compiledParts(sources: string, emscripten: string): Part[] {
    const part = (name: string, licence: string, ...paths: string[]) => {
        return { name, licence, text: read(...paths) };
    };
    const lgpl = [`${sources}/gmp/COPYING.LESSERv3`, `${sources}/gmp/COPYINGv3`];
    const system = `${emscripten}/system/lib`;
    return [
        part('Boehm GC 8.2.2', 'MIT-style', `${sources}/libgc/README.QUICK`),
        part('GMP 6.2.1 and GNU libunistring 1.0', 'LGPL, version 3 or later', ...lgpl),
        part('Jansson 2.14', 'MIT', `${sources}/jansson/LICENSE`),
        part('LibYAML 0.2.5', 'MIT', `${sources}/libyaml/License`),
        part('Emscripten 4.0.9', 'MIT or NCSA', `${emscripten}/LICENSE`),
        part('musl', 'MIT', `${system}/libc/musl/COPYRIGHT`),
        part('compiler-rt', 'Apache 2.0 with exceptions', `${system}/compiler-rt/LICENSE.TXT`),
    ];
}

interface LockedPackage {
    version: string;
    license: string;
    dev?: boolean;
}

/** The packages that are not only tools: CodeMirror and what it needs. */
function bundledParts(): Part[] {
    const lock = JSON.parse(read('package-lock.json')) as {
        packages: Record<string, LockedPackage>;
    };
    return Object.entries(lock.packages)
        .filter(([path, { dev }]) => path !== '' && !dev)
        .map(([path, { version, license }]) => ({
            name: `${path.replace(/.*node_modules\//, '')} ${version}`,
            licence: license,
            text: read(`${path}/LICENSE`),
        }));
}

const INTRODUCTION = `<h1 tabindex="-1" data-heading="">Licences</h1>
<p>Besides tilelisp, this site contains the libraries below. Those written in C are built from
Debian's source packages, and Emscripten's from conda-forge's package. In tilelisp's source,
<code>src/web/wasm</code> has their exact versions and the one patch, and <code>scripts/web</code>
builds the site again, with your own version of any of them if you wish.</p>`;

export function makeLicencePage(sources: string, emscripten: string): Page {
    const entries = [...compiledParts(sources, emscripten), ...bundledParts()].map(
        ({ name, licence, text }) =>
            `<details><summary><b>${escapeHtml(name)}</b>: ${escapeHtml(licence)}</summary>` +
            `<pre><code>${escapeHtml(text)}</code></pre></details>`,
    );
    return { id: 'licences', title: 'Licences', html: INTRODUCTION + entries.join('') };
}
