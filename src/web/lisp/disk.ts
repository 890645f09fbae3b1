// A machine's folder of files, which is in its memory: the page's files go in, and what a program
// has written comes out.
import type { FileSystem } from 'tilelisp-emscripten';

import type { Bytes, FileChanges } from './messages';

const FOLDER = '/files/';

export class Disk {
    /** The time and size of each file when the page last heard of it. */
    private stamps = new Map<string, string>();

    constructor(private readonly files: FileSystem) {
        files.mkdirTree(FOLDER);
        files.chdir(FOLDER);
    }

    apply(changes: FileChanges<string>): void {
        for (const [name, text] of changes) {
            const path = FOLDER + name;
            if (text !== null) {
                this.files.mkdirTree(path.slice(0, path.lastIndexOf('/')));
                this.files.writeFile(path, text);
                this.stamps.set(name, this.stamp(name));
            } else if (this.stamps.delete(name) && this.files.analyzePath(path).exists) {
                this.files.unlink(path);
            }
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
