// How the user's settings say that tilelisp is to be started.
import { homedir } from 'node:os';
import * as vscode from 'vscode';

export interface Invocation {
    command: string;
    args: string[];
}

/** Returns the program, with the user's options and then `words` for its arguments. */
export function tilelisp(...words: string[]): Invocation {
    const settings = vscode.workspace.getConfiguration('tilelisp');
    return {
        command: settings.get('path', 'tilelisp').replace(/^~(?=\/)/, homedir),
        args: [...settings.get<string[]>('options', []), ...words],
    };
}
