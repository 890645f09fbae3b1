// Links that carry a program. It is all after the #, which a browser does not send to the host.
//
// Version 1 of the format is "#v1=" and then, in base64url, the raw DEFLATE of the UTF-8 of a JSON
// object with the strings "name" and "text". "#start=ID" names one of the page's starts.
import { nameFault } from './workspace';

const MOST_BYTES = 1 << 20;

export interface Program {
    name: string;
    text: string;
}

export async function linkTo(program: Program): Promise<string> {
    const packed = new Blob([JSON.stringify(program)])
        .stream()
        .pipeThrough(new CompressionStream('deflate-raw'));
    const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    const code = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    return new URL(`#v1=${code}`, location.href).href;
}

/** Returns what the `hash` of an address carries, if anything. Fails with a sentence for users. */
export async function readLink(hash: string): Promise<Program | { start: string } | undefined> {
    const [, key, value = ''] = /^#(start|v\d+)=(.*)$/.exec(hash) ?? [];
    if (key === undefined) return undefined;
    if (key === 'start') return { start: value };
    if (key !== 'v1') throw new Error('This link was made by a newer version of the site.');
    try {
        return await unpack(value);
    } catch {
        throw new Error('This link is damaged or too large. Perhaps only a part of it was copied.');
    }
}

async function unpack(code: string): Promise<Program> {
    const base64 = code.replaceAll('-', '+').replaceAll('_', '/');
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'));
    const { name, text } = JSON.parse(await readText(unpacked)) as Record<string, unknown>;
    if (typeof name !== 'string' || typeof text !== 'string') throw new TypeError('no program');
    return { name: nameFault(name) === '' && !name.includes('/') ? name : 'shared.lisp', text };
}

async function readText(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
    const reader = stream.getReader();
    const pieces = [];
    for (let size = 0; size <= MOST_BYTES; ) {
        const { done, value } = await reader.read();
        if (done) return new Blob(pieces).text();
        pieces.push(value);
        size += value.length;
    }
    throw new RangeError('too large');
}
