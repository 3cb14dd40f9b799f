// Opens a file of bytecode as text, and saves that text as bytecode.

import * as vscode from 'vscode';

import { asPlainText, messageOf } from './messages';
import { fromBytecodeRequest, toBytecodeRequest } from './protocol';
import type { Server } from './server';

const SCHEME = 'mlir-analyzer-bytecode';
const { fs } = vscode.workspace;

function onDisk(uri: vscode.Uri): vscode.Uri {
  return uri.with({ scheme: 'file' });
}

function failToConvert(error: unknown): never {
  throw new vscode.FileSystemError(asPlainText(messageOf(error)));
}

/** The disk, with each file's bytecode converted on the way in and out. */
function textFileSystem(server: Server): vscode.FileSystemProvider {
  const changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  return {
    async readFile(uri) {
      const reply = await server.request(fromBytecodeRequest, { uri: onDisk(uri).toString() }).catch(failToConvert);
      return Buffer.from(reply.output);
    },
    // The server converts its own copy of the open document.
    async writeFile(uri) {
      const reply = await server.request(toBytecodeRequest, { uri: uri.toString() }).catch(failToConvert);
      await fs.writeFile(onDisk(uri), Buffer.from(reply.output, 'base64'));
    },
    watch(uri) {
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(onDisk(uri), '*'));
      const reload = () => {
        changes.fire([{ type: vscode.FileChangeType.Changed, uri }]);
      };
      return vscode.Disposable.from(watcher, watcher.onDidChange(reload), watcher.onDidCreate(reload));
    },
    onDidChangeFile: changes.event,
    stat: (uri) => fs.stat(onDisk(uri)),
    readDirectory: (uri) => fs.readDirectory(onDisk(uri)),
    createDirectory: (uri) => fs.createDirectory(onDisk(uri)),
    delete: (uri, options) => fs.delete(onDisk(uri), options),
    rename: (from, to, options) => fs.rename(onDisk(from), onDisk(to), options),
  };
}

/** Only a custom editor can claim a binary file. This one hands over to the text editor at once. */
const handOver: vscode.CustomReadonlyEditorProvider = {
  openCustomDocument: (uri) => Object.assign(vscode.Disposable.from(), { uri }),
  resolveCustomEditor({ uri }, panel) {
    // An old revision would otherwise show the working copy's text.
    if (uri.scheme !== 'file') {
      panel.webview.html = '<p>Only bytecode that is on disk opens as text.</p>';
      return;
    }
    const opening = vscode.commands.executeCommand('vscode.openWith', uri.with({ scheme: SCHEME }), 'default', {
      viewColumn: panel.viewColumn,
      preview: false,
    });
    void opening.then(() => void panel.dispose());
  },
};

function markAsMlir(document: vscode.TextDocument): void {
  if (document.uri.scheme === SCHEME && document.languageId !== 'mlir') {
    void vscode.languages.setTextDocumentLanguage(document, 'mlir');
  }
}

export function registerBytecode(context: vscode.ExtensionContext, server: Server): void {
  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider(SCHEME, textFileSystem(server), { isCaseSensitive: true }),
    vscode.window.registerCustomEditorProvider('mlir-analyzer.bytecode', handOver),
    vscode.workspace.onDidOpenTextDocument(markAsMlir),
  );
  vscode.workspace.textDocuments.forEach(markAsMlir);
}
