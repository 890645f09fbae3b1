// The pictures that programs draw, and the other files of theirs that the editor cannot hold. They
// last for the visit, since the program can make them again.
//
// A program may have come from a stranger. So an SVG is shown as an image, in which no script runs,
// and HTML in a frame that can reach neither this page, its storage nor the network.
import type { Bytes } from '../lisp/messages';
import { download, find, make, onPress } from '../support/elements';
import { showTab } from './tabs';

const FRAME_POLICY =
    '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; ' +
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">";

export function isPictureName(name: string): boolean {
    return /\.(svg|html?)$/i.test(name);
}

function viewOf(name: string, bytes: Bytes): HTMLElement {
    if (!isPictureName(name)) {
        const size = bytes.length.toLocaleString('en');
        return make('p', {}, `${name} has ${size} bytes. It cannot be shown, but downloaded.`);
    }
    const text = new TextDecoder().decode(bytes);
    if (/\.svg$/i.test(name)) {
        return make('img', { alt: name, src: `data:image/svg+xml,${encodeURIComponent(text)}` });
    }
    const frame = make('iframe', { title: name });
    frame.sandbox.add('allow-scripts');
    frame.srcdoc = FRAME_POLICY + text;
    return frame;
}

export class Pictures {
    private readonly files = new Map<string, Bytes>();
    private readonly list = find('picture-list', HTMLSelectElement);
    private readonly stage = find('picture', HTMLElement);
    private readonly explanation = [...this.stage.children];

    constructor() {
        this.list.onchange = () => this.show(this.list.value);
        onPress('download-picture', () => {
            download(this.list.value, this.files.get(this.list.value) ?? '');
        });
        const enlarge = onPress('enlarge', () => {
            const isLarge = find('pictures-pane', HTMLElement).classList.toggle('large');
            enlarge.textContent = isLarge ? 'Shrink' : 'Enlarge';
        });
    }

    add(name: string, bytes: Bytes): void {
        this.files.set(name, bytes);
        this.show(name);
        if (!isPictureName(name)) return;
        showTab('pictures');
        this.stage.scrollIntoView({ block: 'nearest' });
    }

    remove(name: string): void {
        if (this.files.delete(name)) this.show([...this.files.keys()].at(-1) ?? '');
    }

    private show(name: string): void {
        const names = [...this.files.keys()];
        this.list.replaceChildren(...names.map((value) => make('option', { value }, value)));
        this.list.value = name;
        const bytes = this.files.get(name);
        find('picture-bar', HTMLElement).hidden = !bytes;
        this.stage.replaceChildren(...(bytes ? [viewOf(name, bytes)] : this.explanation));
    }
}
