// Starting the browser that TEST_BROWSER names, which is Chromium unless it is "firefox".
import { execFileSync } from 'node:child_process';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

import puppeteer, { type Browser } from 'puppeteer-core';

export const isFirefox = process.env.TEST_BROWSER === 'firefox';

/** Far more than anything takes, even on a busy machine. */
export const PATIENCE_MILLISECONDS = 180_000;

function findProgram(...names: string[]): string {
    const search = names.map((name) => `command -v ${name}`).join(' || ');
    return execFileSync('sh', ['-c', search], { encoding: 'utf8' }).trim();
}

// Both are kept from calling their makers.
export function launch(): Promise<Browser> {
    const common = { protocolTimeout: 5 * PATIENCE_MILLISECONDS, timeout: PATIENCE_MILLISECONDS };
    if (isFirefox) {
        return puppeteer.launch({
            ...common,
            browser: 'firefox',
            executablePath: findProgram('firefox-esr', 'firefox'),
            extraPrefsFirefox: { 'network.dns.disabled': true, 'network.trr.mode': 5 },
        });
    }
    return puppeteer.launch({
        ...common,
        executablePath: findProgram('chromium'),
        args: [
            ...['--disable-gpu', '--disable-quic', '--disable-background-networking'],
            ...['--disable-component-update', '--disable-sync', '--no-first-run'],
            '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
            ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        ],
    });
}

export function addressOf(server: Server): string {
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export function stop(server: Server): void {
    server.close();
    server.closeAllConnections();
}
