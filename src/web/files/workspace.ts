// The user's files, kept in the browser's localStorage at every change.
//
// Version 1 of the format has an item for each file: its key is PREFIX and the name, and its value
// is the text. A later version must use another prefix, and bring these items over.
//
// Nothing is overwritten unseen. A tab hears of what another stores; and if it is about to replace
// a text that it has not heard of, it first keeps that under a new name.

const PREFIX = 'tilelisp.file.v1:';

export type StorageState = 'working' | 'refused' | 'full';

export interface WorkspaceListener {
    /** The file has been made, changed or deleted. */
    changed(name: string): void;
    /** Two versions of a file have met, and one is now called `copy`. */
    keptBoth(name: string, copy: string): void;
    storageIs(state: StorageState): void;
}

/** Says what is wrong with `name` as that of a file, or gives ''. */
export function nameFault(name: string): string {
    const isPlain = (part: string) => /^[^\\*?\p{Cc}]+$/u.test(part) && !/^\.\.?$/.test(part);
    if (name.length <= 200 && name.split('/').every(isPlain)) return '';
    return 'Give a name such as solver.lisp, without \\, * or ?.';
}

export class Workspace {
    private readonly texts = new Map<string, string>();
    /** What this tab last saw in storage. Where it differs from `texts`, a file is unsaved. */
    private readonly stored = new Map<string, string>();

    constructor(private readonly listener: WorkspaceListener) {}

    /** Reads what is stored, and from now on follows other tabs. */
    open(): void {
        addEventListener('storage', ({ key }) => {
            if (key === null) this.stored.clear(); // all of it has been cleared
            if (key?.startsWith(PREFIX)) this.attempt(() => this.adopt(key.slice(PREFIX.length)));
        });
        addEventListener('beforeunload', (event) => {
            if (this.unsavedNames().length > 0) event.preventDefault();
        });
        this.attempt(() => {
            const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
            for (const key of keys) this.adopt(key.slice(PREFIX.length));
        });
    }

    get files(): ReadonlyMap<string, string> {
        return this.texts;
    }

    get names(): string[] {
        return [...this.texts.keys()].sort((one, other) => one.localeCompare(other));
    }

    /** Gives the file `name` this text, or deletes it for null. */
    write(name: string, text: string | null): void {
        if (text === (this.texts.get(name) ?? null)) return;
        put(this.texts, name, text);
        // One file that does not fit must not hold up the others, and a deletion may make room.
        for (const unsaved of new Set([name, ...this.unsavedNames()])) {
            this.attempt(() => this.store(unsaved));
        }
        this.listener.changed(name);
    }

    /** Adds a file without replacing any, and returns the name that it has got. */
    add(name: string, text: string): string {
        const free = this.texts.get(name) === text ? name : this.unusedName(name);
        this.write(free, text);
        return free;
    }

    /** The old name goes only once the text is safe under the new one. */
    rename(name: string, newName: string): void {
        const text = this.texts.get(name) ?? '';
        this.write(newName, text);
        if (this.stored.has(newName) || !this.stored.has(name)) this.write(name, null);
    }

    /** Like `write`, for a text that was made from `basis`, which the user may since have left. */
    writeOver(name: string, text: string | null, basis: string | undefined): void {
        const present = this.texts.get(name);
        if (present === basis || present === undefined || present === text) this.write(name, text);
        else if (text !== null) this.listener.keptBoth(name, this.add(name, text));
    }

    /** Returns `name`, or else the same with -2, -3 and so on before its extension. */
    unusedName(name: string): string {
        let candidate = name;
        for (let number = 2; this.texts.has(candidate); number++) {
            candidate = name.replace(/(\.[^./]*)?$/, `-${number}$1`);
        }
        return candidate;
    }

    private unsavedNames(): string[] {
        const names = new Set([...this.texts.keys(), ...this.stored.keys()]);
        return [...names].filter((name) => this.texts.get(name) !== this.stored.get(name));
    }

    private adopt(name: string): void {
        if (this.texts.get(name) !== this.stored.get(name)) return; // `store` will keep both
        const text = localStorage.getItem(PREFIX + name);
        put(this.texts, name, text);
        put(this.stored, name, text);
        this.listener.changed(name);
    }

    private store(name: string): void {
        const found = localStorage.getItem(PREFIX + name);
        const text = this.texts.get(name) ?? null;
        if (found !== null && found !== text && found !== this.stored.get(name)) {
            this.keepAside(name, found);
        }
        if (text === null) localStorage.removeItem(PREFIX + name);
        else localStorage.setItem(PREFIX + name, text);
        put(this.stored, name, text);
    }

    private keepAside(name: string, text: string): void {
        const copy = this.unusedName(name.replace(/(\.[^./]*)?$/, '-other-tab$1'));
        this.texts.set(copy, text);
        this.stored.set(name, text);
        this.store(copy);
        this.listener.changed(copy);
        this.listener.keptBoth(name, copy);
    }

    private attempt(work: () => void): void {
        try {
            work();
            if (this.unsavedNames().length === 0) this.listener.storageIs('working');
        } catch (trouble) {
            const isFull = trouble instanceof DOMException && trouble.name === 'QuotaExceededError';
            this.listener.storageIs(isFull ? 'full' : 'refused');
        }
    }
}

function put(texts: Map<string, string>, name: string, text: string | null): void {
    if (text === null) texts.delete(name);
    else texts.set(name, text);
}
