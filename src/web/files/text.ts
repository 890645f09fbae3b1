/** Returns `bytes` as text with plain line ends, or undefined if they are not UTF-8 text. */
export function decodeText(bytes: Uint8Array): string | undefined {
    try {
        const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
        return text.includes('\0') ? undefined : plainLines(text);
    } catch {
        return undefined;
    }
}

export function plainLines(text: string): string {
    return text.replace(/\r\n?/g, '\n');
}
