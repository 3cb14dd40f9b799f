// Opens lowered code beside its source, and keeps it up to date.

import * as vscode from 'vscode';

import type { Chips } from './chips';
import { LinkedLines } from './linkedLines';
import { LOWERED_SCHEME, LoweredView, type Lowering } from './loweredView';
import { asPlainText } from './messages';
import type { Server } from './server';
import type { Subject } from './subject';

export class LoweredViews implements vscode.TextDocumentContentProvider, vscode.CodeLensProvider {
  private readonly views = new Map<string, LoweredView>();
  private readonly links: LinkedLines;
  private readonly textChanges = new vscode.EventEmitter<vscode.Uri>();
  private readonly noteChanges = new vscode.EventEmitter<void>();
  readonly onDidChange = this.textChanges.event;
  readonly onDidChangeCodeLenses = this.noteChanges.event;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly chips: Chips,
  ) {
    this.links = new LinkedLines(context, this.views);
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(LOWERED_SCHEME, this),
      vscode.languages.registerCodeLensProvider({ scheme: LOWERED_SCHEME }, this),
      vscode.workspace.onDidSaveTextDocument((document) => void this.refresh(this.viewsOf(document))),
      chips.onDidChange((document) => void this.refresh(this.viewsOf(document))),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        for (const view of this.viewsOf(document)) {
          view.follow(contentChanges);
          this.noteChanges.fire();
        }
      }),
      vscode.workspace.onDidOpenTextDocument((document) => void this.reattach(document)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        closed.flatMap(uriOf).forEach((uri) => {
          this.forgetIfClosed(uri);
        });
      }),
    );
  }

  async show(subject: Subject, lowering: Lowering): Promise<void> {
    const view = new LoweredView(
      subject,
      lowering,
      await this.server.execute(lowering, this.chips.argumentsFor(subject)),
    );
    this.views.set(view.uri.toString(), view);
    this.publish(view);
    // All lowered code shares a column, wherever the focus is.
    const neighbour = vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === LOWERED_SCHEME);
    const viewColumn = neighbour?.viewColumn ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(view.uri, { viewColumn, preserveFocus: true, preview: false });
  }

  /** A command in a lowered view is meant for its source. */
  sourceOf(subject: Subject): Subject {
    return this.views.get(subject.document.uri.toString())?.subject ?? subject;
  }

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.views.get(uri.toString())?.listing.text;
  }

  provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const top = new vscode.Range(0, 0, 0, 0);
    const notes = this.views.get(uri.toString())?.notes ?? [];
    return notes.map((note) => new vscode.CodeLens(top, { title: `$(warning) ${asPlainText(note)}`, command: '' }));
  }

  private viewsOf(source: vscode.TextDocument): LoweredView[] {
    return [...this.views.values()].filter((view) => view.source === source);
  }

  private async refresh(views: LoweredView[]): Promise<void> {
    const refreshOne = async (view: LoweredView) => {
      await view.refresh((token) => this.server.execute(view.lowering, this.chips.argumentsFor(view.subject), token));
      this.publish(view);
    };
    await Promise.all(views.map(refreshOne));
  }

  /** A source that was closed and opened again is a new document. */
  private async reattach(document: vscode.TextDocument): Promise<void> {
    const orphans = [...this.views.values()].filter(({ uri }) => uri.query === document.uri.toString());
    for (const view of orphans) {
      view.source = document;
    }
    // The server learns of the document from a later listener.
    await new Promise(setImmediate);
    await this.refresh(orphans);
  }

  private publish(view: LoweredView): void {
    this.textChanges.fire(view.uri);
    this.noteChanges.fire();
    this.links.update();
  }

  /** A tab that moves to another group is closed in the first. */
  private forgetIfClosed(uri: string): void {
    if (!vscode.window.tabGroups.all.some(({ tabs }) => tabs.flatMap(uriOf).includes(uri))) {
      this.views.delete(uri);
    }
  }
}

function uriOf({ input }: vscode.Tab): string[] {
  return input instanceof vscode.TabInputText ? [input.uri.toString()] : [];
}
