// The tutorial and the rest of the manual, with buttons that run each example.
import { pages } from 'site-content';

import { button, find, make } from '../support/elements';
import { showTab } from './tabs';

export interface ManualListener {
    run(code: string): void;
    edit(code: string): void;
    start(id: string): void;
}

/** Leaves out the comments that say what a form gives, since the REPL is about to show that. */
function withoutExpectations(code: string): string {
    return code.replace(/\s*;(=>|>>|!!)( .*)?$/gm, '').trim();
}

export class Manual {
    private readonly article = find('manual', HTMLElement);
    private readonly list = find('manual-page', HTMLSelectElement);

    constructor(private readonly listener: ManualListener) {
        this.list.append(...pages.map(({ id, title }) => make('option', { value: id }, title)));
        this.list.onchange = () => this.load(this.list.value);
        this.article.onclick = (event) => {
            const link = (event.target as Element).closest('a');
            if (link) this.follow(link, event);
        };
        this.load(this.list.value);
    }

    show(page: string, anchor = ''): void {
        showTab('manual');
        if (page !== this.list.value) this.load(page);
        const headings = [...this.article.querySelectorAll<HTMLElement>('[data-heading]')];
        const heading = headings.find(({ dataset }) => dataset.heading === anchor) ?? headings[0];
        heading?.focus({ preventScroll: true });
        heading?.scrollIntoView();
    }

    private follow({ dataset }: HTMLAnchorElement, event: Event): void {
        event.preventDefault();
        if (dataset.start === undefined) this.show(dataset.page ?? '', dataset.anchor);
        else this.listener.start(dataset.start);
    }

    private load(page: string): void {
        this.list.value = page;
        // This is the only HTML that the page takes as such, and the build has made it from docs/.
        this.article.innerHTML = pages.find(({ id }) => id === page)?.html ?? '';
        this.article.scrollTop = 0;
        for (const code of this.article.querySelectorAll('pre > .language-lisp')) {
            const text = code.textContent;
            const run = button('Run example', () => this.listener.run(withoutExpectations(text)));
            const edit = button('Copy to editor', () => this.listener.edit(text));
            code.parentElement?.after(make('div', { className: 'example-buttons' }, run, edit));
        }
    }
}
