// The VS Code extension. All that it knows of Lisp, but for the colours, it asks of `tilelisp lsp`.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import { LanguageClient, SelectionRangeRequest } from 'vscode-languageclient/node';
import { loadInRepl, runFile, sendToRepl } from './running';
import { tilelisp } from './settings';

let client: LanguageClient | undefined;

async function offerSettings(command: string): Promise<void> {
    const choice = await vscode.window.showErrorMessage(
        `"${command} lsp" does not run. Install tilelisp, or give its full name in the settings.`,
        'Open Settings',
    );
    if (choice) await vscode.commands.executeCommand('workbench.action.openSettings', 'tilelisp.');
}

/** Starts the language server, in place of any that is running. */
async function startServer(savedFiles: vscode.FileSystemWatcher): Promise<void> {
    await deactivate();
    const server = tilelisp('lsp');
    try {
        await promisify(execFile)(server.command, [...server.args, '--help']);
    } catch {
        void offerSettings(server.command);
        return;
    }
    client = new LanguageClient('tilelisp', server, {
        documentSelector: ['file', 'untitled'].map((scheme) => ({ scheme, language: 'lisp' })),
        synchronize: { fileEvents: savedFiles },
    });
    await client.start();
}

/** Returns the selected text, or else that of the top-level form at the cursor. */
async function chosenText({ document, selection }: vscode.TextEditor): Promise<string> {
    if (!selection.isEmpty || client === undefined) return document.getText(selection);
    const ranges = await client.sendRequest(SelectionRangeRequest.type, {
        textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
        positions: [client.code2ProtocolConverter.asPosition(selection.active)],
    });
    let form = ranges?.[0];
    while (form?.parent) form = form.parent;
    return form ? document.getText(client.protocol2CodeConverter.asRange(form.range)) : '';
}

async function sendForm(editor: vscode.TextEditor): Promise<void> {
    const text = await chosenText(editor);
    if (text === '') vscode.window.setStatusBarMessage('There is no form at the cursor.', 3000);
    else await sendToRepl(editor.document, text);
}

function editorCommand(
    name: string,
    action: (editor: vscode.TextEditor) => Promise<void>,
): vscode.Disposable {
    return vscode.commands.registerCommand(name, async () => {
        if (vscode.window.activeTextEditor) await action(vscode.window.activeTextEditor);
    });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
    const savedFiles = vscode.workspace.createFileSystemWatcher('**/*.{lisp,lsp,cl,asd}');
    context.subscriptions.push(
        savedFiles,
        editorCommand('tilelisp.run', ({ document }) => runFile(document)),
        editorCommand('tilelisp.test', ({ document }) => runFile(document, 'test')),
        editorCommand('tilelisp.load', ({ document }) => loadInRepl(document)),
        editorCommand('tilelisp.send', sendForm),
        vscode.workspace.onDidChangeConfiguration(async (change) => {
            if (change.affectsConfiguration('tilelisp')) await startServer(savedFiles);
        }),
    );
    await startServer(savedFiles);
}

export async function deactivate(): Promise<void> {
    const running = client;
    client = undefined;
    await running?.dispose();
}
