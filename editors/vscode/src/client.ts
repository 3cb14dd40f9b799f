// The language client, and where it departs from the library's defaults.

import { homedir } from 'node:os';
import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';

const SECTION = 'mlir-analyzer';

/** Lowered code, the sides of a diff and old revisions get hovers and navigation, but nothing to act on. */
export function isEditable(uri: vscode.Uri): boolean {
  const isInMemory = ['untitled', 'vscode-notebook-cell'].includes(uri.scheme);
  return isInMemory || vscode.workspace.fs.isWritableFileSystem(uri.scheme) === true;
}

function settings(): unknown {
  return vscode.workspace.getConfiguration().get(SECTION);
}

const middleware: lsp.Middleware = {
  handleDiagnostics(uri, diagnostics, next) {
    next(uri, isEditable(uri) ? diagnostics : []);
  },
  provideCodeLenses: (document, token, next) => (isEditable(document.uri) ? next(document, token) : []),
  provideInlayHints: (document, range, token, next) => (isEditable(document.uri) ? next(document, range, token) : []),
  provideCodeActions: (document, range, context, token, next) =>
    isEditable(document.uri) ? next(document, range, context, token) : [],
};

export class Client extends lsp.LanguageClient {
  constructor(executable: string, log: vscode.LogOutputChannel) {
    // The server looks for tools on the PATH, whose relative entries start from its folder.
    const options = vscode.workspace.isTrusted ? {} : { cwd: homedir() };
    super(
      SECTION,
      'mlir-analyzer',
      { command: executable, args: ['lsp'], options },
      {
        documentSelector: [{ language: 'mlir' }],
        initializationOptions: settings,
        outputChannel: log,
        revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
        middleware,
      },
    );
  }

  async sendSettings(): Promise<void> {
    await this.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: { [SECTION]: settings() } });
  }

  /** The extension registers the server's commands itself, to show their replies and to outlast a restart. */
  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if (!('registrationType' in feature && feature.registrationType.method === lsp.ExecuteCommandRequest.method)) {
      super.registerFeature(feature);
    }
  }

  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { mlirAnalyzerCommands: true };
  }
}
