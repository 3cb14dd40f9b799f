// What a command works on.

import * as path from 'node:path';
import * as vscode from 'vscode';

import type { CommandArguments } from './protocol';

export interface Subject {
  document: vscode.TextDocument;
  /** Says which chunk or function is meant. */
  position?: vscode.Position;
}

/** A lens or code action passes the server's arguments, a menu passes its editor's URI, and the palette nothing. */
export type Invocation = CommandArguments | vscode.Uri | undefined;

export function subjectOf(invocation: Invocation): Subject | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  if (invocation === undefined || invocation instanceof vscode.Uri) {
    const editor = [activeTextEditor, ...visibleTextEditors].find(
      (editor) => !invocation || editor?.document.uri.toString() === invocation.toString(),
    );
    return editor && { document: editor.document, position: editor.selection.active };
  }
  const { uri, position } = invocation;
  const wanted = vscode.Uri.parse(uri).toString();
  const document = vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
  return document && { document, position: position && new vscode.Position(position.line, position.character) };
}

export function argumentsFor({ document, position }: Subject): CommandArguments {
  return { uri: document.uri.toString(), position: position && { line: position.line, character: position.character } };
}

export function fileNameOf({ document }: Subject): string {
  return path.posix.basename(document.uri.path);
}
