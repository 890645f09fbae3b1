// The row above the editor: choosing a file, and all that can be done to one as a whole.
import type { Editor } from '../editor/editor';
import { download, find, make, onPress } from '../support/elements';
import { ask, notify } from '../support/notices';
import { linkTo } from './links';
import { decodeText } from './text';
import { nameFault, type Workspace } from './workspace';

export class FileBar {
    private readonly list = find('file-list', HTMLSelectElement);

    constructor(
        private readonly workspace: Workspace,
        private readonly editor: Editor,
    ) {
        const chooser = find('file-chooser', HTMLInputElement);
        chooser.onchange = () => {
            void this.openFromDisk([...(chooser.files ?? [])]);
            chooser.value = '';
        };
        this.list.onchange = () => editor.open(this.list.value);
        onPress('new-file', () => this.create());
        onPress('open-file', () => chooser.click());
        onPress('download-file', () => download(editor.name, editor.text));
        onPress('rename-file', () => this.rename());
        onPress('delete-file', () => this.delete());
        onPress('share-file', () => this.share());
    }

    refresh(): void {
        const { names } = this.workspace;
        if (names.join('\n') !== [...this.list.options].map(({ value }) => value).join('\n')) {
            this.list.replaceChildren(...names.map((value) => make('option', { value }, value)));
        }
        this.list.value = this.editor.name;
    }

    /** Says why a new file cannot be called `name` beside the others, or gives ''. */
    private clashOf(name: string): string {
        const { files, names } = this.workspace;
        if (files.has(name)) return 'There is a file of that name.';
        if (names.some((other) => other.startsWith(`${name}/`))) return `${name} is a folder.`;
        const file = names.find((other) => name.startsWith(`${other}/`));
        return file === undefined ? '' : `${file} is a file, and so cannot be a folder.`;
    }

    private askName(title: string, action: string, text: string): Promise<string | undefined> {
        const fault = (name: string) => this.clashOf(name) || nameFault(name);
        const explanation = 'Your files are kept in this browser, on this device.';
        return ask({ title, explanation, action, field: { label: 'Name', text, fault } });
    }

    private async create(): Promise<void> {
        const proposal = this.workspace.unusedName('new.lisp');
        const name = await this.askName('New file', 'Create', proposal);
        if (name === undefined) return;
        this.editor.open(this.workspace.add(name, ''));
        this.editor.focus();
    }

    private async rename(): Promise<void> {
        const { name } = this.editor;
        const newName = await this.askName(`Rename ${name}`, 'Rename', name);
        if (newName === undefined || this.workspace.files.has(newName)) return;
        this.workspace.rename(name, newName);
        this.editor.open(newName);
    }

    private async delete(): Promise<void> {
        const { name } = this.editor;
        const explanation = 'This cannot be undone. Download the file first if you may want it.';
        const answer = await ask({ title: `Delete ${name}?`, explanation, action: 'Delete' });
        if (answer !== undefined) this.workspace.write(name, null);
    }

    private async share(): Promise<void> {
        const { name, text } = this.editor;
        const link = await linkTo({ name, text });
        const answer = await ask({
            title: `Share ${name}`,
            explanation: 'The link itself holds the file as it is now. Nothing is uploaded.',
            action: 'Copy',
            field: { label: 'Link', text: link },
        });
        if (answer === undefined) return;
        try {
            await navigator.clipboard.writeText(link);
        } catch {
            notify('link', 'The browser would not copy the link. Copy it from its box.', 'trouble');
        }
    }

    private async openFromDisk(files: File[]): Promise<void> {
        for (const file of files) {
            const text = decodeText(new Uint8Array(await file.arrayBuffer()));
            if (text === undefined) {
                const advice = 'Save it with the encoding UTF-8, and open it again.';
                notify('opening', `${file.name} is not UTF-8 text. ${advice}`, 'trouble');
                continue;
            }
            const name = this.workspace.add(nameFault(file.name) ? 'opened.lisp' : file.name, text);
            if (name !== file.name) notify('opening', `${file.name} is here as ${name}.`);
            this.editor.open(name);
        }
    }
}
