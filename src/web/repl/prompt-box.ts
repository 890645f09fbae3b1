// The text box in which entries are typed. It has the keys of the REPL at a terminal.
import { NAME_AT_END } from '../editor/lisp-mode';
import type { Assistant } from '../lisp/assistant';
import { find, onPress } from '../support/elements';

export interface PromptListener {
    /** Null is the end of the input. */
    submit(text: string | null): void;
    stop(): void;
}

export class PromptBox {
    private readonly box = find('prompt', HTMLTextAreaElement);
    private readonly label = find('prompt-text', HTMLElement);
    private readonly history: string[] = [];
    private stepsBack = 0;
    private draft = '';
    private takesForms = true;

    constructor(
        private readonly lisp: Assistant,
        private readonly listener: PromptListener,
    ) {
        this.box.onkeydown = (event) => {
            if (!event.isComposing && this.press(event)) event.preventDefault();
        };
        this.box.oninput = () => this.fit();
        onPress('enter', () => this.submit());
    }

    /** With `takesForms` false, a program is reading, and Enter sends any line. */
    show(label: string, placeholder: string, takesForms: boolean): void {
        this.label.textContent = label;
        this.box.placeholder = placeholder;
        this.takesForms = takesForms;
    }

    focus(): void {
        this.box.focus();
    }

    /** Returns true if the key has been dealt with. */
    private press({ key, shiftKey, altKey, ctrlKey }: KeyboardEvent): boolean {
        const { value, selectionStart, selectionEnd } = this.box;
        if (key === 'Enter') {
            if (shiftKey || altKey || !(ctrlKey || this.isFinished())) this.breakLine();
            else this.submit();
        } else if (ctrlKey && key === 'c' && selectionStart === selectionEnd) {
            this.listener.stop();
        } else if (ctrlKey && key === 'd' && value === '' && !this.takesForms) {
            this.listener.submit(null);
        } else if (key === 'ArrowUp' && !value.slice(0, selectionStart).includes('\n')) {
            return this.leaf(1);
        } else if (key === 'ArrowDown' && !value.slice(selectionEnd).includes('\n')) {
            return this.leaf(-1);
        } else {
            return key === 'Tab' && !shiftKey && this.complete();
        }
        return true;
    }

    private isFinished(): boolean {
        return !this.takesForms || this.lisp.ask('finished', { text: this.box.value }) !== false;
    }

    private submit(): void {
        const text = this.box.value;
        if (text.trim() !== '' && text !== this.history.at(-1)) this.history.push(text);
        this.stepsBack = 0;
        this.setText('');
        this.listener.submit(text);
    }

    private breakLine(): void {
        const text = `${this.box.value.slice(0, this.box.selectionStart)}\n`;
        this.insert(`\n${' '.repeat(this.lisp.ask('indentation', { text }) ?? 0)}`);
    }

    private leaf(step: number): boolean {
        const stepsBack = this.stepsBack + step;
        if (stepsBack < 0 || stepsBack > this.history.length) return false;
        if (this.stepsBack === 0) this.draft = this.box.value;
        this.stepsBack = stepsBack;
        this.setText(stepsBack === 0 ? this.draft : (this.history.at(-stepsBack) ?? ''));
        return true;
    }

    /** Adds what all the names that fit have next. With nothing to add, Tab leaves the box. */
    private complete(): boolean {
        const [prefix] = NAME_AT_END.exec(this.box.value.slice(0, this.box.selectionStart)) ?? [];
        if (prefix === undefined) return false;
        const [first = '', ...others] = this.lisp.ask('completions', { prefix }) ?? [];
        let end = prefix.length;
        while (end < first.length && others.every((name) => name[end] === first[end])) end++;
        this.insert(first.slice(prefix.length, end));
        return end > prefix.length;
    }

    private insert(text: string): void {
        this.box.setRangeText(text, this.box.selectionStart, this.box.selectionEnd, 'end');
        this.fit();
    }

    private setText(text: string): void {
        this.box.value = text;
        this.fit();
    }

    private fit(): void {
        this.box.rows = Math.min(this.box.value.split('\n').length, 8);
    }
}
