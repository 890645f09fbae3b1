// The page: it makes each part, and says what each does to the others.
import { type Start, starts } from 'site-content';

import { Editor, isLispName } from './editor/editor';
import { Checker } from './editor/findings';
import { FileBar } from './files/file-bar';
import { type Program, readLink } from './files/links';
import { decodeText, plainLines } from './files/text';
import { type StorageState, Workspace } from './files/workspace';
import { Assistant } from './lisp/assistant';
import type { Bytes, FileChanges } from './lisp/messages';
import { type Files, loadModule } from './lisp/process';
import { quoted } from './lisp/requests';
import { Board } from './panes/board';
import { Manual } from './panes/manual';
import { isPictureName, Pictures } from './panes/pictures';
import { connectTabs, showTab } from './panes/tabs';
import { Repl } from './repl/repl';
import { button, find, make, onPress, reasonOf } from './support/elements';
import { notify, withdraw } from './support/notices';

const OPEN_FILE_KEY = 'tilelisp.open.v1';

// A program's larger files are not stored, lest they crowd out what the user types.
const LARGEST_STORED_BYTES = 200_000;

const module = loadModule('tilelisp.bin');
const assistant = new Assistant();
const pictures = new Pictures();

const workspace = new Workspace({
    changed: followFile,
    keptBoth(name, copy) {
        notify(`conflict ${name}`, `${name} was changed in two places. One version is ${copy}.`);
    },
    storageIs: reportStorage,
});

const repl = new Repl(module, workspace.files, assistant, {
    goTo(name, position) {
        editor.open(name);
        editor.goTo(position);
    },
    wrote: takeProgramFiles,
});

// The first check must not hold up the first prompt.
const checker = new Checker(repl.firstPrompt.then(() => module), workspace.files);

const editor = new Editor(workspace, assistant, checker, {
    opened(name) {
        fileBar.refresh();
        showFileButtons();
        rememberOpenFile(name);
    },
    runFile,
    runForm,
});

const fileBar = new FileBar(workspace, editor);

const manual = new Manual({
    run: runExample,
    edit: (code) => editor.append(code),
    start: startFrom,
});

// Running

function runFile(): void {
    repl.evaluate(`(load ${quoted(editor.name)})`);
}

function runForm(): void {
    const form = editor.formAtCursor();
    if (form) repl.evaluate(form.text, { name: editor.name, line: form.line });
}

/** An example of the manual may load a file from examples/, which the user is then given. */
function runExample(code: string): void {
    for (const { name, text } of starts.flatMap(({ files }) => files)) {
        const path = `examples/${name}`;
        if (code.includes(quoted(path)) && !workspace.files.has(path)) workspace.write(path, text);
    }
    repl.evaluate(code);
}

async function testFile(): Promise<void> {
    const { name, text } = editor;
    const marks = await repl.test(name);
    if (marks && editor.name === name && editor.text === text) editor.showMarks(marks);
}

function definedSolver(): string | undefined {
    if (!isLispName(editor.name)) return undefined;
    return assistant.ask('solver', { text: editor.text }) ?? undefined;
}

// One form, so that an error in the file does not leave tilelisp's own solver to be checked.
function checkSolver(): void {
    const solver = definedSolver();
    if (solver === undefined) return;
    const goal = solver === 'astar' ? " :goal '(1 2 3 4 5 6 7 8 b)" : '';
    repl.evaluate(`(and (load ${quoted(editor.name)}) (check-solver #'${solver}${goal}))`);
}

let buttonTimer: number | undefined;

function showFileButtons(): void {
    clearTimeout(buttonTimer);
    find('check-solver', HTMLElement).hidden = definedSolver() === undefined;
    for (const id of ['run', 'run-form', 'test', 'indent']) {
        find(id, HTMLButtonElement).disabled = !isLispName(editor.name);
    }
}

// Files

function followFile(name: string): void {
    if (editor.name === '') return; // the workspace is still being read
    if (!workspace.files.has(editor.name)) openSomeFile();
    else if (name === editor.name) editor.follow();
    fileBar.refresh();
    clearTimeout(buttonTimer);
    buttonTimer = setTimeout(showFileButtons, 1000);
}

function reportStorage(state: StorageState): void {
    const advice = 'Your changes will be lost when you leave, unless you download them.';
    const troubles = {
        refused: `This browser does not let the page store your files. ${advice}`,
        full: `The browser's storage is full: delete a file to make room. ${advice}`,
    };
    if (state === 'working') withdraw('storage');
    else notify('storage', troubles[state], 'trouble');
}

function takeProgramFiles(changes: FileChanges<Bytes>, basis: Files): void {
    for (const [name, bytes] of changes) {
        const isStorable = bytes && bytes.length <= LARGEST_STORED_BYTES && !isPictureName(name);
        const text = isStorable ? decodeText(bytes) : undefined;
        if (bytes && text === undefined) {
            pictures.add(name, bytes);
        } else {
            pictures.remove(name);
            workspace.writeOver(name, text ?? null, basis.get(name));
        }
    }
}

// Which file was open is only a convenience, and the workspace reports a storage that fails.
function rememberOpenFile(name: string): void {
    try {
        localStorage.setItem(OPEN_FILE_KEY, name);
    } catch {
        return;
    }
}

function rememberedFile(): string | null {
    try {
        return localStorage.getItem(OPEN_FILE_KEY);
    } catch {
        return null;
    }
}

function openSomeFile(): void {
    const { names } = workspace;
    const name = names.find((name) => name === rememberedFile()) ?? names[0];
    if (name === undefined) startFrom('welcome');
    else editor.open(name);
}

// Starts and links

/** Opens the files of a start. One that the user has already is left as it is. */
function startFrom(id: string): void {
    const files = starts.find((start) => start.id === id)?.files ?? [];
    const [first] = files;
    if (!first) {
        notify('start', `This site has nothing called "${id}".`, 'trouble');
        return;
    }
    if ((workspace.files.get(first.name) ?? first.text) !== first.text) {
        notify('start', `This is your own ${first.name}. To start afresh, rename or delete it.`);
    }
    for (const { name, text } of files) if (!workspace.files.has(name)) workspace.write(name, text);
    editor.open(first.name);
    if (id === 'tutorial') manual.show('tutorial');
}

function listStarts(): void {
    const dialog = find('starts', HTMLDialogElement);
    const choice = ({ id, title }: Start) =>
        button(title, () => {
            dialog.close();
            startFrom(id);
        });
    for (const name of new Set(starts.map(({ group }) => group))) {
        const choices = starts.filter(({ group }) => group === name).map(choice);
        const row = make('div', { className: 'choices' }, ...choices);
        find('start-list', HTMLElement).append(make('h3', {}, name), row);
    }
    onPress('start-from', () => dialog.showModal());
}

/** Adds a link's program to the user's files. Nothing is run, and nothing replaced. */
function openShared(program: Program): void {
    const name = workspace.add(program.name, plainLines(program.text));
    editor.open(name);
    notify('link', `The link has given you ${name}. It has not been run: read it first.`);
}

async function followLink(): Promise<void> {
    try {
        const link = await readLink(location.hash);
        if (link === undefined) return;
        history.replaceState(null, '', location.pathname + location.search);
        if ('start' in link) startFrom(link.start);
        else openShared(link);
    } catch (trouble) {
        notify('link', reasonOf(trouble), 'trouble');
    }
}

// Starting

async function startLisp(): Promise<void> {
    try {
        await repl.start();
        await assistant.start(await module);
        showFileButtons();
    } catch (trouble) {
        notify('lisp', `Lisp could not be started: ${reasonOf(trouble)}`, 'trouble');
    }
}

// A browser has service workers only for https and localhost, and may refuse even then.
async function prepareForOffline(): Promise<void> {
    try {
        await navigator.serviceWorker.register('offline.js');
    } catch {
        find('offline-note', HTMLElement).hidden = false;
    }
}

new Board(module, assistant, (text) => repl.evaluate(text));
onPress('run', runFile);
onPress('run-form', runForm);
onPress('test', testFile);
onPress('check-solver', checkSolver);
onPress('help', () => manual.show('browser'));
onPress('licences', () => manual.show('licences'));
connectTabs();
showTab('board');
listStarts();
workspace.open();
openSomeFile();
addEventListener('hashchange', () => void followLink());
void followLink();
void startLisp().then(prepareForOffline);
