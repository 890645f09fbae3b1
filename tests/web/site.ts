// Tests of the built site. Each has a browser profile of its own, as a first visit does.
import assert from 'node:assert/strict';
import { after, it } from 'node:test';

import { serve } from '../../src/web/tools/server';
import { addressOf, launch, stop } from './browser';
import { Visit } from './visit';

const browser = await launch();
const server = await serve('build', 0);

/** The site is in a folder of its host, as on GitHub Pages. */
export const SITE = `${addressOf(server)}site/`;

after(async () => {
    await browser.close();
    stop(server);
});

export type Opener = (address?: string, prepare?: () => void) => Promise<Visit>;

/** Whatever the test does, the page must have no error and must ask no other host for anything. */
export function visiting(name: string, body: (open: Opener) => Promise<void>): void {
    void it(name, async () => {
        const context = await browser.createBrowserContext();
        const visits: Visit[] = [];
        try {
            await body(async (address = SITE, prepare) => {
                const visit = await Visit.open(context, address, prepare);
                visits.push(visit);
                return visit;
            });
        } finally {
            await context.close();
        }
        const isForeign = (address: string) => !/^(blob:|data:|http:..127\.0\.0\.1:)/.test(address);
        assert.deepEqual(visits.flatMap(({ errors }) => errors), []);
        assert.deepEqual(visits.flatMap(({ requests }) => requests).filter(isForeign), []);
    });
}
