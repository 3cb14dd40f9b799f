// Opens pass previews and the snapshots of a dump as diffs.

import * as vscode from 'vscode';

import type { Comparison } from './protocol';

const SCHEME = 'mlir-analyzer-diff';

export class Diffs implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private count = 0;

  constructor(context: vscode.ExtensionContext) {
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.texts.delete(uri.toString())),
    );
  }

  async show(fileName: string, { before, title, text }: Comparison): Promise<void> {
    const sides = [this.add('before', before.text), this.add('after', text)];
    await vscode.commands.executeCommand('vscode.diff', ...sides, `${fileName}: ${before.title} ↔ ${title}`, {
      preview: false,
    });
  }

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.texts.get(uri.toString());
  }

  private add(name: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}.mlir`, query: String(this.count++) });
    this.texts.set(uri.toString(), text);
    return uri;
  }
}
