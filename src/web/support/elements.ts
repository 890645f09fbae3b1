// Finding and making the page's elements. Text always goes in as text, and never as HTML.

/** Returns the element of index.html that has this `id`, and must be of this `type`. */
export function find<Type extends HTMLElement>(id: string, type: new () => Type): Type {
    const element = document.getElementById(id);
    if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
    return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

export function button(label: string, action: () => unknown, className = ''): HTMLButtonElement {
    return make('button', { type: 'button', className, onclick: () => void action() }, label);
}

/** Gives `action` to the button of index.html that has this `id`. */
export function onPress(id: string, action: () => unknown): HTMLButtonElement {
    const found = find(id, HTMLButtonElement);
    found.onclick = () => void action();
    return found;
}

/** Hands the browser a file to save. Its type keeps the browser from showing it as our page. */
export function download(name: string, contents: BlobPart): void {
    const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
    make('a', { href, download: name.slice(name.lastIndexOf('/') + 1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function reasonOf(thrown: unknown): string {
    return thrown instanceof Error ? thrown.message : String(thrown);
}
