// Turns failures, and text from a user's files, into what the interface shows.

import * as vscode from 'vscode';
import { LSPErrorCodes, ResponseError } from 'vscode-languageclient/node';

/** A notification makes a link of `[text](command:...)`, and a label makes an icon of `$(name)`. */
export function asPlainText(text: string): string {
  return text.replaceAll('](', '] (').replaceAll('$(', '$ (');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isCancellation(error: unknown): boolean {
  return error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
}

export function showFailure(error: unknown): void {
  if (!isCancellation(error)) {
    void vscode.window.showErrorMessage(asPlainText(`mlir-analyzer: ${messageOf(error)}`));
  }
}
