// What the page has to read and to start from, made from docs/ and examples/.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

import { Marked, type Tokens } from 'marked';
import type { Page, Start } from 'site-content';

/** The pages of docs/ that bear on the browser, with their titles in the list. */
const PAGES = {
    tutorial: 'Tutorial',
    browser: 'Using this page',
    puzzle: 'Puzzle builtins',
    library: 'Library',
    pictures: 'Pictures',
    debugging: 'Finding mistakes',
    language: 'The language',
};

function read(path: string): string {
    return readFileSync(path, 'utf8');
}

export function escapeHtml(text: string): string {
    return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

// Starts

function ownStart(id: string, group: string, title: string): Start {
    const name = `${id}.lisp`;
    return { id, group, title, files: [{ name, text: read(`src/web/starts/${name}`) }] };
}

/** An example comes with the files that share its name, as maze.txt does with maze.lisp. */
function exampleStart(name: string): Start {
    const id = basename(name, '.lisp');
    const isCompanion = (other: string) => other !== name && other.startsWith(`${id}.`);
    const others = readdirSync('examples').filter(isCompanion);
    const files = [name, ...others].map((name) => ({ name, text: read(`examples/${name}`) }));
    return { id, group: 'Examples', title: name, files };
}

export function makeStarts(): Start[] {
    const examples = readdirSync('examples').filter((name) => name.endsWith('.lisp'));
    return [
        ownStart('welcome', 'Learn', 'Welcome'),
        ownStart('tutorial', 'Learn', 'Tutorial'),
        ownStart('ida-homework', 'Assignments', 'IDA* (CS161)'),
        ownStart('astar-homework', 'Assignments', 'A*'),
        ...examples.sort().map(exampleStart),
    ];
}

// The manual

/** The name by which GitHub links to a heading, which is what the pages use. */
function anchorOf(heading: string): string {
    return heading.toLowerCase().replace(/[^\w\- ]/g, '').replaceAll(' ', '-');
}

/** The attributes of a link from `page` to `href`, or undefined if that is not in the site. */
function linkTarget(href: string, page: string): string | undefined {
    const [path = '', anchor = ''] = href.split('#');
    const example = /^\.\.\/examples\/([^/]+)\.lisp$/.exec(path)?.[1];
    if (example !== undefined) return `data-start="${example}"`;
    const target = path === '' ? page : basename(path, '.md');
    return target in PAGES ? `data-page="${target}" data-anchor="${anchor}"` : undefined;
}

function codeHtml({ text, lang = '' }: Tokens.Code): string {
    const lines = text.split('\n').map((line) => {
        const [code = '', expectation] = line.split(/(;(?:=>|>>|!!).*)/);
        if (expectation === undefined) return escapeHtml(code);
        return `${escapeHtml(code)}<span class="expectation">${escapeHtml(expectation)}</span>`;
    });
    return `<pre><code class="language-${lang}">${lines.join('\n')}\n</code></pre>`;
}

// Screenshots would double the size of the site.
function imageHtml({ href, text }: Tokens.Image): string {
    if (!href.endsWith('.svg') || !existsSync(`docs/${href}`)) return '';
    const source = `data:image/svg+xml,${encodeURIComponent(read(`docs/${href}`))}`;
    return `<img alt="${escapeHtml(text)}" src="${source}">`;
}

function pageHtml(page: string): string {
    const markdown = new Marked({
        renderer: {
            code: codeHtml,
            image: imageHtml,
            heading({ tokens, depth, text }) {
                const attributes = `tabindex="-1" data-heading="${anchorOf(text)}"`;
                return `<h${depth} ${attributes}>${this.parser.parseInline(tokens)}</h${depth}>`;
            },
            link({ href, tokens }) {
                const [target, text] = [linkTarget(href, page), this.parser.parseInline(tokens)];
                return target === undefined ? text : `<a href="#" ${target}>${text}</a>`;
            },
        },
    });
    return markdown.parse(read(`docs/${page}.md`), { async: false });
}

export function makePages(): Page[] {
    return Object.entries(PAGES).map(([id, title]) => ({ id, title, html: pageHtml(id) }));
}
