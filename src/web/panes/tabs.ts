// The tabs of the side pane, with the keys that users of a screen reader expect.
import { find } from '../support/elements';

const TABS = ['board', 'manual', 'pictures'] as const;
export type Tab = (typeof TABS)[number];

function tabButton(tab: Tab): HTMLButtonElement {
    return find(`${tab}-tab`, HTMLButtonElement);
}

export function showTab(chosen: Tab): void {
    for (const tab of TABS) {
        tabButton(tab).ariaSelected = String(tab === chosen);
        tabButton(tab).tabIndex = tab === chosen ? 0 : -1;
        find(`${tab}-pane`, HTMLElement).hidden = tab !== chosen;
    }
    document.body.dataset.tab = chosen;
}

export function connectTabs(): void {
    const steps: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };
    TABS.forEach((tab, index) => {
        tabButton(tab).onclick = () => showTab(tab);
        tabButton(tab).onkeydown = ({ key }) => {
            const next = TABS.at((index + (steps[key] ?? 0)) % TABS.length);
            if (next === undefined || next === tab) return;
            showTab(next);
            tabButton(next).focus();
        };
    });
}
