// The status bar's item: the chip and the device, or what keeps the server from saying them.

import * as vscode from 'vscode';

import type { Chips } from './chips';
import { asPlainText, messageOf } from './messages';
import { type Status, statusRequest } from './protocol';
import type { Server } from './server';
import type { Subject } from './subject';

/** The chip can differ from chunk to chunk, but a moving cursor need not ask at each step. */
const SETTLE_MS = 150;

const NOT_RUNNING = {
  starting: { text: '$(loading~spin) mlir-analyzer', summary: 'The server is starting.' },
  stopped: { text: '$(error) mlir-analyzer: stopped', summary: 'The server has stopped. Click to start it.' },
  missing: { text: '$(error) mlir-analyzer: no server', summary: 'No server was found. Click to look again.' },
};

export class StatusItem {
  private readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right, 101);
  private timer?: NodeJS.Timeout;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly chips: Chips,
    private readonly activeSubject: () => Subject | undefined,
  ) {
    this.item.name = 'mlir-analyzer';
    const schedule = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), SETTLE_MS);
    };
    context.subscriptions.push(
      this.item,
      server.onDidChangeState(schedule),
      chips.onDidChange(schedule),
      vscode.window.onDidChangeActiveTextEditor(schedule),
      vscode.window.onDidChangeTextEditorSelection(schedule),
      vscode.workspace.onDidOpenTextDocument(schedule),
      vscode.workspace.onDidChangeConfiguration(schedule),
      vscode.languages.onDidChangeDiagnostics(schedule),
    );
    schedule();
  }

  private async update(): Promise<void> {
    const subject = this.activeSubject();
    const { state } = this.server;
    if (!subject) {
      this.item.hide();
    } else if (state === 'running') {
      await this.showTarget(subject);
    } else {
      const { text, summary } = NOT_RUNNING[state];
      this.show(text, [summary], state === 'starting' ? 'showLog' : 'restartServer');
    }
  }

  private async showTarget(subject: Subject): Promise<void> {
    const { timer } = this;
    const { chip: picked, ...place } = this.chips.argumentsFor(subject);
    const status: Status | string = await this.server.request(statusRequest, place).catch(messageOf);
    if (timer !== this.timer) {
      return;
    }
    if (typeof status === 'string') {
      this.show('$(warning) mlir-analyzer', [status], 'showLog');
      return;
    }
    const chip = picked ?? status.chip;
    const details = [
      `Chip: ${chip}, ${picked ? `selected in place of ${status.chip}` : `from ${status.chipOrigin}`}`,
      `Device: ${status.device}`,
      `Server: ${status.version}, ${this.server.executable ?? ''}`,
    ];
    this.show(`$(chip) ${asPlainText(`${chip} · ${status.device}`)}`, details, 'selectChip');
  }

  private show(text: string, details: string[], command: 'selectChip' | 'showLog' | 'restartServer'): void {
    const tooltip = new vscode.MarkdownString();
    tooltip.isTrusted = { enabledCommands: ['mlir-analyzer.restartServer', 'mlir-analyzer.showLog'] };
    for (const detail of details) {
      tooltip.appendText(detail).appendMarkdown('\n\n');
    }
    tooltip.appendMarkdown('[Restart](command:mlir-analyzer.restartServer) · [Log](command:mlir-analyzer.showLog)');
    const isDown = command === 'restartServer';
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.command = `mlir-analyzer.${command}`;
    this.item.backgroundColor = isDown ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    this.item.show();
  }
}
