// Running Lisp in VS Code's terminal: a file, its tests, and a REPL.
import { basename, dirname } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { tilelisp } from './settings';

/** What arrives before the REPL has its prompt is still read, but the terminal shows it twice. */
const REPL_START_MILLISECONDS = 500;

/** A terminal closes when its program ends, so this script keeps it open. */
const RUN_AND_WAIT = `trap : INT; "$@"; printf '\\n[ended with status %d]' $?; read -r line`;

let run: vscode.Terminal | undefined;
let repl: vscode.Terminal | undefined;

/** Saves `document`, and returns its file's name, or undefined if the user would not save it. */
async function savedFile(document: vscode.TextDocument): Promise<string | undefined> {
    if (document.isUntitled) return (await vscode.workspace.save(document.uri))?.fsPath;
    await vscode.workspace.saveAll(); // it may load the others
    return document.isDirty ? undefined : document.fileName;
}

/** Runs `tilelisp WORDS... FILE` in the file's folder, in place of any earlier run. */
export async function runFile(document: vscode.TextDocument, ...words: string[]): Promise<void> {
    const file = await savedFile(document);
    if (file === undefined) return;
    const { command, args } = tilelisp(...words, `./${basename(file)}`);
    const earlier = run;
    run = vscode.window.createTerminal({
        name: ['tilelisp', ...words, basename(file)].join(' '),
        shellPath: '/bin/sh',
        shellArgs: ['-c', RUN_AND_WAIT, 'sh', command, ...args],
        cwd: dirname(file),
        isTransient: true,
    });
    run.show(true);
    earlier?.dispose();
}

/** Returns the terminal with the REPL, which starts in the folder of `document` if need be. */
async function replTerminal(document: vscode.TextDocument): Promise<vscode.Terminal> {
    if (repl === undefined || repl.exitStatus !== undefined) {
        const { command, args } = tilelisp();
        repl = vscode.window.createTerminal({
            name: 'tilelisp REPL',
            shellPath: command,
            shellArgs: args,
            cwd: document.isUntitled ? undefined : dirname(document.fileName),
            isTransient: true,
        });
        repl.show(true);
        await repl.processId;
        await pause(REPL_START_MILLISECONDS);
    }
    return repl;
}

/** Enters `text` at the REPL. A control character would be a key there, so it becomes a space. */
export async function sendToRepl(document: vscode.TextDocument, text: string): Promise<void> {
    const terminal = await replTerminal(document);
    terminal.show(true);
    terminal.sendText(text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]/gu, ' '));
}

export async function loadInRepl(document: vscode.TextDocument): Promise<void> {
    const file = await savedFile(document);
    if (file === undefined) return;
    await sendToRepl(document, `(load "${file.replace(/["\\]/g, '\\$&')}")`);
}
