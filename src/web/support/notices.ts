// Telling and asking the user things.
import { button, find, make } from './elements';

const notices = new Map<string, HTMLElement>();

/** Shows `text` until it is dismissed, or another notice on the same `topic` replaces it. */
export function notify(topic: string, text: string, kind: 'news' | 'trouble' = 'news'): void {
    if (notices.get(topic)?.firstChild?.textContent === text) return;
    withdraw(topic);
    const notice = make(
        'div',
        { className: `notice ${kind}`, role: kind === 'trouble' ? 'alert' : 'status' },
        make('span', {}, text),
        button('Dismiss', () => withdraw(topic), 'quiet'),
    );
    notices.set(topic, notice);
    find('notices', HTMLElement).append(notice);
}

export function withdraw(topic: string): void {
    notices.get(topic)?.remove();
    notices.delete(topic);
}

export interface Question {
    title: string;
    explanation: string;
    /** The name of the button that agrees. */
    action: string;
    /** A text box, if one is wanted. `fault` says what is wrong with a text, or gives ''. */
    field?: { label: string; text: string; fault?: (text: string) => string };
}

/** Gives the text of the box, or undefined if the user has cancelled. */
export function ask({ title, explanation, action, field }: Question): Promise<string | undefined> {
    const input = make('input', { value: field?.text ?? '', spellcheck: false });
    input.autocapitalize = 'none';
    input.oninput = () => input.setCustomValidity(field?.fault?.(input.value.trim()) ?? '');
    const cancel = button('Cancel', () => dialog.close());
    const agree = make('button', { value: 'yes', className: 'primary' }, action);
    const dialog = make(
        'dialog',
        { ariaLabel: title },
        make(
            'form',
            { method: 'dialog' },
            make('h2', {}, title),
            make('p', {}, explanation),
            field ? make('label', {}, field.label, input) : '',
            make('div', { className: 'buttons' }, cancel, agree),
        ),
    );
    document.body.append(dialog);
    dialog.showModal();
    input.select();
    return new Promise((resolve) => {
        dialog.onclose = () => {
            dialog.remove();
            resolve(dialog.returnValue === 'yes' ? input.value.trim() : undefined);
        };
    });
}
