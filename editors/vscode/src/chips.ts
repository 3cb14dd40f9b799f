// The chip picker, and the chip that the user has picked for each open document.

import * as vscode from 'vscode';

import { type CommandArguments, statusRequest } from './protocol';
import type { Server } from './server';
import { argumentsFor, fileNameOf, type Subject } from './subject';

export class Chips {
  private readonly picked = new WeakMap<vscode.TextDocument, string | undefined>();
  private readonly changes = new vscode.EventEmitter<vscode.TextDocument>();
  readonly onDidChange = this.changes.event;

  constructor(private readonly server: Server) {}

  /** A command's arguments, with the picked chip if there is one. */
  argumentsFor(subject: Subject): CommandArguments {
    return { ...argumentsFor(subject), chip: this.picked.get(subject.document) };
  }

  async pick(subject: Subject): Promise<void> {
    const status = await this.server.request(statusRequest, argumentsFor(subject));
    const current = this.picked.get(subject.document);
    const choices: (vscode.QuickPickItem & { chip?: string })[] = [
      { label: 'Automatic', description: `${status.chip}, from ${status.chipOrigin}` },
      ...status.chips.map((chip) => ({ label: chip, description: chip === current ? 'selected' : '', chip })),
    ];
    const choice = await vscode.window.showQuickPick(choices, {
      placeHolder: `The chip to lower and run ${fileNameOf(subject)} for`,
    });
    if (choice) {
      this.picked.set(subject.document, choice.chip);
      this.changes.fire(subject.document);
    }
  }
}
