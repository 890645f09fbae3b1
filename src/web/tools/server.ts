// A host for static files, on this machine alone. It sends no special header, as most hosts do not.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { extname, join } from 'node:path';

const TYPES: Partial<Record<string, string>> = {
    '.html': 'text/html; charset=utf-8',
    '.js': 'text/javascript',
    '.css': 'text/css',
    '.svg': 'image/svg+xml',
};

/** Serves `folder` at `port`, or at any free one for 0. */
export async function serve(folder: string, port: number): Promise<Server> {
    const server = createServer((request, response) => {
        // A URL's path has no ".." left in it, and this does not decode it.
        const { pathname } = new URL(`http://localhost/${request.url?.replace(/^\W*/, '') ?? ''}`);
        const path = join(folder, pathname.replace(/\/$/, '/index.html'));
        const type = TYPES[extname(path)] ?? 'application/octet-stream';
        readFile(path).then(
            (contents) => response.writeHead(200, { 'Content-Type': type }).end(contents),
            () => response.writeHead(404).end('There is no such file.\n'),
        );
    });
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return server;
}
