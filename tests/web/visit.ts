// A visit to the site, in the terms of its user: buttons by their names, and what the page shows.
import { setTimeout as sleep } from 'node:timers/promises';

import type { BrowserContext, KeyInput, Page } from 'puppeteer-core';

import { PATIENCE_MILLISECONDS } from './browser';

export const PROMPT = 'textarea[aria-label="Lisp prompt"]';
export const LOG = '[role="log"]';
const FILE_KEY = 'tilelisp.file.v1:';

export class Visit {
    /** The page's own errors, and the addresses that it has asked for. */
    readonly errors: string[] = [];
    readonly requests: string[] = [];

    private constructor(readonly page: Page) {
        page.setDefaultTimeout(PATIENCE_MILLISECONDS);
        page.on('pageerror', (error) => this.errors.push(String(error)));
        page.on('request', (request) => this.requests.push(request.url()));
    }

    /** Opens `address` in a new tab. `prepare` runs there before the page's own script. */
    static async open(context: BrowserContext, address: string, prepare?: () => void) {
        const visit = new Visit(await context.newPage());
        await visit.page.setViewport({ width: 1360, height: 850 });
        if (prepare) await visit.page.evaluateOnNewDocument(prepare);
        await visit.page.goto(address);
        await visit.ready();
        return visit;
    }

    /** The text of the elements that `selector` finds, a line for each. */
    text(selector: string): Promise<string> {
        return this.page.evaluate((selector) => {
            const found = document.querySelectorAll(selector);
            return Array.from(found, ({ textContent }) => textContent).join('\n');
        }, selector);
    }

    async until(look: () => Promise<string>, pattern: RegExp): Promise<string> {
        for (const end = Date.now() + PATIENCE_MILLISECONDS; ; ) {
            const text = await look();
            if (pattern.test(text)) return text;
            if (Date.now() > end) throw new Error(`${String(pattern)} never came in:\n${text}`);
            await sleep(100);
        }
    }

    shows(selector: string, pattern: RegExp): Promise<string> {
        return this.until(() => this.text(selector), pattern);
    }

    prints(pattern: RegExp): Promise<string> {
        return this.shows(`${LOG} > div`, pattern);
    }

    async ready(): Promise<void> {
        await this.shows('#status', /Ready/);
    }

    async reload(): Promise<void> {
        await this.page.reload();
        await this.ready();
    }

    /** Clicks the button that shows `name`. While a dialog is open, it is one of that. */
    async press(name: string): Promise<void> {
        const found = await this.page.waitForFunction(
            (name) =>
                Array.from(
                    (document.querySelector('dialog[open]') ?? document).querySelectorAll('button'),
                ).find((button) => button.textContent === name && button.checkVisibility()),
            { polling: 50 },
            name,
        );
        await found.asElement()?.toElement('button').then((button) => button.click());
    }

    async startFrom(title: string): Promise<void> {
        await this.press('Start from…');
        await this.press(title);
    }

    /** Presses the last of `keys` while the others are held. */
    async chord(...keys: KeyInput[]): Promise<void> {
        for (const key of keys) await this.page.keyboard.down(key);
        for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }

    /** Enters `text` at the prompt, and waits until the transcript has `expected`. */
    async enter(text: string, expected: RegExp): Promise<string> {
        await this.page.focus(PROMPT);
        await this.page.$eval(PROMPT, (box, text) => (box.value = text), text);
        await this.page.keyboard.press('Enter');
        return this.prints(expected);
    }

    /** Pastes `text` over all that is in the editor. */
    async write(text: string): Promise<void> {
        await this.page.focus('.cm-content');
        await this.chord('Control', 'a');
        await this.page.$eval(
            '.cm-content',
            (editor, text) => {
                const event = new Event('paste', { bubbles: true, cancelable: true });
                const clipboardData = { getData: () => text };
                editor.dispatchEvent(Object.assign(event, { clipboardData }));
            },
            text,
        );
    }

    editorText(): Promise<string> {
        return this.text('.cm-line');
    }

    stored(name: string): Promise<string | null> {
        return this.page.evaluate((key) => localStorage.getItem(key), FILE_KEY + name);
    }

    /** Stores a file behind the page's back: a tab hears nothing of its own changes. */
    async store(name: string, text: string): Promise<void> {
        const key = FILE_KEY + name;
        await this.page.evaluate((key, text) => localStorage.setItem(key, text), key, text);
    }
}
