// The record of what was typed and printed, in which each place in a file is a link.
import type { Position } from '../lisp/requests';
import { button, find, make } from '../support/elements';
import { type Line, type Run, Screen } from './screen';

const MOST_LINES = 3000;
const MOST_CHARACTERS = 300_000;

/** Returns what goes to `position` in the source called `name`, if the user has such a source. */
export type PlaceFinder = (name: string, position: Position) => (() => void) | undefined;

// tilelisp gives a place as NAME:LINE:COLUMN or NAME:LINE, which is what editors look for. It comes
// at the start of a line or after "at".
const PLACE = /(?<=^|\bat )((?:(?!\bat )[^:\n]){1,200}):(\d+)(?::(\d+))?/g;

export class Transcript {
    private readonly element = find('transcript', HTMLElement);
    private readonly screen = new Screen();
    private readonly rows = new Map<Line, HTMLElement>();
    private hasOverflowed = false;
    private isDrawingDue = false;
    /** The end stays in view, unless the user has scrolled up from it. */
    private isFollowing = true;
    private lastTop = 0;

    constructor(private readonly findPlace: PlaceFinder) {
        const { element } = this;
        element.onscroll = () => {
            const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 20;
            this.isFollowing = isAtEnd || (this.isFollowing && element.scrollTop >= this.lastTop);
            this.lastTop = element.scrollTop;
        };
        new ResizeObserver(() => this.follow()).observe(element);
    }

    /** Shows what a program has printed. */
    print(text: string): void {
        this.screen.write(text);
        this.drawSoon();
    }

    /** Shows what the user has typed: after a prompt, or else where the program left off. */
    echo(text: string, prompt?: string): void {
        if (prompt !== undefined) this.screen.freshLine();
        const margin = `\n${' '.repeat(prompt?.length ?? 0)}`;
        this.screen.writeLine((prompt ?? '') + text.replaceAll('\n', margin), 'typed');
        this.isFollowing = true;
        this.drawSoon();
    }

    /** Shows a remark of the page's own. */
    remark(text: string): void {
        this.screen.freshLine();
        this.screen.writeLine(text, 'remark');
        this.drawSoon();
    }

    clear(): void {
        this.screen.freshLine();
        this.drop(this.screen.trim(1));
        this.hasOverflowed = false;
        this.drawSoon();
    }

    private drop(lines: Line[]): void {
        for (const line of lines) {
            this.rows.get(line)?.remove();
            this.rows.delete(line);
            this.screen.changed.delete(line);
        }
    }

    private linesThatFit(): number {
        let room = MOST_CHARACTERS;
        const { lines } = this.screen;
        const overflowing = lines.findLastIndex(({ runs }) => {
            for (const { text } of runs) room -= text.length;
            return room < 0;
        });
        return Math.min(lines.length - 1 - overflowing, MOST_LINES);
    }

    private drawSoon(): void {
        const dropped = this.screen.trim(this.linesThatFit());
        this.drop(dropped);
        this.hasOverflowed ||= dropped.length > 0;
        if (!this.isDrawingDue) requestAnimationFrame(() => this.draw());
        this.isDrawingDue = true;
    }

    private draw(): void {
        const { element } = this;
        for (const line of this.screen.lines) {
            if (this.rows.has(line) && !this.screen.changed.has(line)) continue;
            const row = this.rows.get(line) ?? element.appendChild(make('div'));
            row.replaceChildren(...line.runs.map((run) => this.drawRun(run)));
            this.rows.set(line, row);
        }
        this.screen.changed.clear();
        this.isDrawingDue = false;
        element.classList.toggle('overflowed', this.hasOverflowed);
        this.follow();
    }

    private follow(): void {
        if (this.isFollowing) this.element.scrollTop = this.element.scrollHeight;
    }

    private drawRun({ text, style }: Run): HTMLElement {
        const span = make('span', { className: style });
        let done = 0;
        for (const match of text.includes(':') ? text.matchAll(PLACE) : []) {
            const [place, name = '', line, column = 1] = match;
            const go = this.findPlace(name, { line: Number(line), column: Number(column) });
            if (!go) continue;
            span.append(text.slice(done, match.index), button(place, go, 'link'));
            done = match.index + place.length;
        }
        span.append(text.slice(done));
        return span;
    }
}
