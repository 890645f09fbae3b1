// Starting the browser that the tests drive: $CHROMIUM, or else the chromium on the PATH.
import { execFileSync } from 'node:child_process';
import puppeteer, { type Browser } from 'puppeteer-core';

export function launchChromium(): Promise<Browser> {
    const executablePath =
        process.env.CHROMIUM ??
        execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
    const offline = [
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
    ];
    // Chromium refuses to start its sandbox for root.
    const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    return puppeteer.launch({ executablePath, args: ['--disable-gpu', ...offline, ...asRoot] });
}
