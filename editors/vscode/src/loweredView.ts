// One document's NVVM, LLVM IR or PTX, and how it follows that document.

import * as path from 'node:path';
import * as vscode from 'vscode';

import { messageOf } from './messages';
import type { Listing } from './protocol';
import { fileNameOf, type Subject } from './subject';

export const LOWERED_SCHEME = 'mlir-analyzer-lowered';

/** VS Code chooses the view's language by these. */
const SUFFIXES = { showNvvm: '.nvvm.mlir', showLlvm: '.ll', showPtx: '.ptx' };

export type Lowering = keyof typeof SUFFIXES;

export function loweredUri(subject: Subject, lowering: Lowering): vscode.Uri {
  const name = path.posix.parse(fileNameOf(subject)).name + SUFFIXES[lowering];
  return vscode.Uri.from({ scheme: LOWERED_SCHEME, path: `/${name}`, query: subject.document.uri.toString() });
}

export class LoweredView {
  readonly uri: vscode.Uri;
  source: vscode.TextDocument;
  /** A place in the chunk that is shown. It moves with edits, so that a refresh shows the same chunk. */
  private offset?: number;
  private failure?: string;
  private refreshing?: vscode.CancellationTokenSource;

  constructor(
    subject: Subject,
    readonly lowering: Lowering,
    public listing: Listing,
  ) {
    this.uri = loweredUri(subject, lowering);
    this.source = subject.document;
    this.offset = subject.position && this.source.offsetAt(subject.position);
  }

  get subject(): Subject {
    const position = this.offset === undefined ? undefined : this.source.positionAt(this.offset);
    return { document: this.source, position };
  }

  /** Whether the listing's map still fits the source. */
  get isCurrent(): boolean {
    return !this.source.isClosed && this.source.version === this.listing.version;
  }

  /** What the reader should know of the text. */
  get notes(): string[] {
    if (this.failure !== undefined) {
      return [`Out of date: ${this.failure}`];
    }
    return this.isCurrent ? this.listing.warnings : ['Out of date: save the source to refresh'];
  }

  follow(edits: readonly vscode.TextDocumentContentChangeEvent[]): void {
    for (const { rangeOffset, rangeLength, text } of edits) {
      if (this.offset !== undefined && rangeOffset < this.offset) {
        const isReplaced = this.offset < rangeOffset + rangeLength;
        this.offset = isReplaced
          ? Math.min(this.offset, rangeOffset + text.length)
          : this.offset + text.length - rangeLength;
      }
    }
  }

  /** Keeps the old text if lowering fails. */
  async refresh(lower: (token: vscode.CancellationToken) => Promise<Listing>): Promise<void> {
    this.refreshing?.cancel();
    const { token } = (this.refreshing = new vscode.CancellationTokenSource());
    const outcome = await lower(token).then(
      (listing) => ({ listing, failure: undefined }),
      (error: unknown) => ({ listing: this.listing, failure: messageOf(error) }),
    );
    if (!token.isCancellationRequested) {
      ({ listing: this.listing, failure: this.failure } = outcome);
    }
  }
}
