// As much of a terminal as tilelisp uses: colours, a progress line that is drawn again and again,
// and the step upward by which `animate` draws over a board. Other control codes are dropped.

/** A stretch of a line. `style` has the names of its classes in the style sheet. */
export interface Run {
    text: string;
    style: string;
}

export interface Line {
    runs: Run[];
}

const STYLES: Partial<Record<string, string>> = {
    1: 'bold',
    2: 'dim',
    31: 'red',
    32: 'green',
    33: 'yellow',
    36: 'cyan',
};

// A line may be longer, but no browser lays such a one out in good time.
const LONGEST_LINE = 10_000;

// eslint-disable-next-line no-control-regex
const PIECE = /\x1b\[([\d;]*)([A-Za-z])|[\n\r]|[^\x00-\x08\x0a-\x1f]+/g;

export class Screen {
    readonly lines: Line[] = [{ runs: [] }];
    /** The lines that have changed since the caller last cleared this. */
    readonly changed = new Set<Line>();
    private rowsUp = 0;
    private column = 0;
    private style = '';

    write(text: string): void {
        for (const [piece, parameters = '', command] of text.matchAll(PIECE)) {
            if (command !== undefined) this.obey(command, parameters);
            else if (piece === '\n') this.lineFeed();
            else if (piece === '\r') this.column = 0;
            else this.put(piece, this.style);
        }
    }

    /** Writes `text` in a style of the page's own, and ends the line. */
    writeLine(text: string, style: string): void {
        for (const line of text.split('\n')) {
            this.put(line, style);
            this.lineFeed();
        }
    }

    /** Goes to the start of an empty line at the bottom. */
    freshLine(): void {
        this.rowsUp = 0;
        this.style = '';
        if (this.line.runs.length > 0) this.lineFeed();
    }

    /** Forgets all but the last `count` lines, and returns the others. */
    trim(count: number): Line[] {
        const dropped = this.lines.splice(0, Math.max(this.lines.length - count, 0));
        this.rowsUp = Math.min(this.rowsUp, this.lines.length - 1);
        return dropped;
    }

    private get line(): Line {
        return this.lines.at(-1 - this.rowsUp) ?? { runs: [] };
    }

    private obey(command: string, parameters: string): void {
        if (command === 'm') {
            this.style = parameters.split(';').flatMap((code) => STYLES[code] ?? []).join(' ');
        } else if (command === 'A') {
            this.rowsUp = Math.min(this.rowsUp + (Number(parameters) || 1), this.lines.length - 1);
            this.column = 0;
        } else if (command === 'K') {
            this.put('', '');
        }
    }

    // Writing at the start of a line replaces all of it.
    private put(text: string, style: string): void {
        for (let start = 0; start === 0 || start < text.length; start += LONGEST_LINE) {
            if (this.column >= LONGEST_LINE) this.lineFeed();
            const piece = text.slice(start, start + LONGEST_LINE);
            const { line } = this;
            if (this.column === 0) line.runs = [];
            const last = line.runs.at(-1);
            if (last?.style === style) last.text += piece;
            else if (piece !== '') line.runs.push({ text: piece, style });
            this.column += piece.length;
            this.changed.add(line);
        }
    }

    private lineFeed(): void {
        this.column = 0;
        if (this.rowsUp > 0) this.rowsUp--;
        else this.lines.push({ runs: [] });
        this.changed.add(this.line);
    }
}
