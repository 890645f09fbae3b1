// A machine's folder of files, which is in its memory: the page's files go in, and what a program
// has written comes out.
import type { FileSystem } from 'tilelisp-emscripten';

import type { Bytes, FileChanges } from './messages';

const FOLDER = '/files/';

export class Disk {
    /** The time and size of each file when the page last heard of it. */
    private stamps = new Map<string, string>();
    /** The texts that are not yet written, as another file is in the way: `a` is for `a/b`. */
    private readonly waiting = new Map<string, string>();

    constructor(private readonly files: FileSystem) {
        files.mkdirTree(FOLDER);
        files.chdir(FOLDER);
    }

    apply(changes: FileChanges<string>): void {
        for (const [name, text] of changes) {
            if (text !== null) {
                this.waiting.set(name, text);
                continue;
            }
            this.waiting.delete(name);
            if (this.stamps.delete(name) && this.isFile(name)) this.files.unlink(FOLDER + name);
        }
        for (const [name, text] of this.waiting) {
            if (!this.makeWayFor(name)) continue;
            this.files.writeFile(FOLDER + name, text);
            this.stamps.set(name, this.stamp(name));
            this.waiting.delete(name);
        }
    }

    /** Returns what the program has changed since the last call. */
    takeChanges(): FileChanges<Bytes> {
        const changes: FileChanges<Bytes> = new Map();
        const stamps = new Map(this.namesIn('').map((name) => [name, this.stamp(name)]));
        for (const [name, stamp] of stamps) {
            if (stamp === this.stamps.get(name)) continue;
            changes.set(name, this.files.readFile(FOLDER + name));
        }
        for (const name of this.stamps.keys()) {
            if (!stamps.has(name)) changes.set(name, null);
        }
        this.stamps = stamps;
        return changes;
    }

    /** Arranges the folders for a file `name`. Returns false if another file is in the way. */
    private makeWayFor(name: string): boolean {
        const folders = [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
        if (folders.some((folder) => this.isFile(folder))) return false;
        this.files.mkdirTree(FOLDER + (folders.at(-1) ?? ''));
        if (this.isFile(name) || !this.files.analyzePath(FOLDER + name).exists) return true;
        if (this.namesIn(`${name}/`).length > 0) return false;
        this.removeFolder(FOLDER + name);
        return true;
    }

    /** Removes a folder that holds nothing but other such folders. */
    private removeFolder(path: string): void {
        for (const entry of this.files.readdir(path)) {
            if (entry !== '.' && entry !== '..') this.removeFolder(`${path}/${entry}`);
        }
        this.files.rmdir(path);
    }

    private isFile(name: string): boolean {
        const path = FOLDER + name;
        if (!this.files.analyzePath(path).exists) return false;
        return this.files.isFile(this.files.lstat(path).mode);
    }

    private stamp(name: string): string {
        const { mtime, size } = this.files.lstat(FOLDER + name);
        return `${mtime.getTime()} ${size}`;
    }

    private namesIn(folder: string): string[] {
        return this.files.readdir(FOLDER + folder).flatMap((entry) => {
            if (entry === '.' || entry === '..') return [];
            const { mode } = this.files.lstat(FOLDER + folder + entry);
            if (this.files.isDir(mode)) return this.namesIn(`${folder}${entry}/`);
            return this.files.isFile(mode) ? [folder + entry] : [];
        });
    }
}
