// Highlights the op at the cursor and the lowered lines that come from it, whichever side the cursor is on.

import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient/node';

import type { LoweredView } from './loweredView';

export class LinkedLines {
  private readonly decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('mlirAnalyzer.linkedLineBackground'),
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.rangeHighlightForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
  private highlighted: vscode.TextEditor[] = [];

  constructor(
    context: vscode.ExtensionContext,
    private readonly views: ReadonlyMap<string, LoweredView>,
  ) {
    const update = () => {
      this.update();
    };
    context.subscriptions.push(
      this.decoration,
      vscode.window.onDidChangeTextEditorSelection(update),
      vscode.window.onDidChangeActiveTextEditor(update),
      vscode.window.onDidChangeVisibleTextEditors(update),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document === vscode.window.activeTextEditor?.document || views.has(document.uri.toString())) {
          update();
        }
      }),
    );
  }

  update(): void {
    const active = vscode.window.activeTextEditor;
    const linked = active ? this.linesLinkedTo(active) : new Map<vscode.TextEditor, vscode.Range[]>();
    for (const editor of new Set([...this.highlighted, ...linked.keys()])) {
      const ranges = linked.get(editor) ?? [];
      editor.setDecorations(this.decoration, ranges);
      const isInSight = ranges.some((range) => editor.visibleRanges.some((visible) => visible.intersection(range)));
      if (ranges[0] && editor !== active && !isInSight) {
        editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenter);
      }
    }
    this.highlighted = [...linked.keys()];
  }

  private linesLinkedTo(active: vscode.TextEditor): Map<vscode.TextEditor, vscode.Range[]> {
    const editors = vscode.window.visibleTextEditors;
    const shown = editors.flatMap((editor) => {
      const view = this.views.get(editor.document.uri.toString());
      return view?.isCurrent ? [{ editor, view }] : [];
    });
    const cursorLine = active.selection.active.line;
    const activeView = shown.find(({ editor }) => editor === active)?.view;
    const source = activeView?.source ?? active.document;
    const line = activeView ? activeView.listing.map[cursorLine]?.start.line : cursorLine;
    const linked = new Map<vscode.TextEditor, vscode.Range[]>();
    for (const { editor, view } of shown.filter(({ view }) => view.source === source)) {
      const op = line === undefined ? undefined : opAt(view.listing.map, line);
      if (op) {
        const lines = view.listing.map.flatMap((origin, index) =>
          origin?.start.line === op.start.line ? [index] : [],
        );
        linked.set(
          editor,
          lines.map((index) => new vscode.Range(index, 0, index, 0)),
        );
        for (const sourceEditor of editors.filter(({ document }) => document === source)) {
          linked.set(sourceEditor, [new vscode.Range(op.start.line, 0, op.end.line, 0)]);
        }
      }
    }
    return linked;
  }
}

/** Of the ops that cover a line, the one that starts last. */
function opAt(map: (Range | null)[], line: number): Range | undefined {
  let found: Range | undefined;
  for (const op of map) {
    if (op && op.start.line <= line && line <= op.end.line && op.start.line > (found?.start.line ?? -1)) {
      found = op;
    }
  }
  return found;
}
