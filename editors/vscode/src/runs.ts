// Runs one program at a time, and streams its output to a channel.

import * as vscode from 'vscode';

import { isCancellation, messageOf } from './messages';
import type { CommandArguments } from './protocol';
import type { Server } from './server';

export class Runs {
  private readonly channel = vscode.window.createOutputChannel('MLIR Run');
  private readonly stopButton = vscode.window.createStatusBarItem('stop', vscode.StatusBarAlignment.Left);
  private latest?: { cancellation: vscode.CancellationTokenSource; end: Promise<void> };
  private isAtLineStart = true;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.stopButton.name = 'Stop the MLIR Run';
    this.stopButton.text = '$(debug-stop) Stop the run';
    this.stopButton.command = 'mlir-analyzer.stop';
    context.subscriptions.push(this.channel, this.stopButton);
  }

  async start(name: string, commandArguments: CommandArguments): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      void offerTrust();
      return;
    }
    this.stop();
    const cancellation = new vscode.CancellationTokenSource();
    // Output names no run, so the last one must have ended before this one prints.
    const end = Promise.resolve(this.latest?.end).then(() => this.run(name, commandArguments, cancellation.token));
    this.latest = { cancellation, end };
    await end;
  }

  stop(): void {
    this.latest?.cancellation.cancel();
  }

  private async run(name: string, commandArguments: CommandArguments, token: vscode.CancellationToken): Promise<void> {
    if (token.isCancellationRequested) {
      return;
    }
    this.channel.replace('');
    this.print(`[running ${name}]\n`);
    this.channel.show(true);
    this.showRunning(true);
    const shown = { stdout: 0, stderr: 0 };
    const streaming = this.server.onOutput(({ stream, text }) => {
      shown[stream] += text.length;
      this.print(text);
    });
    const outcome = await this.server.execute('run', commandArguments, token).then(
      ({ status, stdout, stderr }) => {
        // The reply can overtake the last notifications.
        this.print(stdout.slice(shown.stdout) + stderr.slice(shown.stderr));
        return status === null ? 'killed by a signal' : `exit status ${status}`;
      },
      (error: unknown) => (isCancellation(error) ? 'stopped' : messageOf(error)),
    );
    streaming.dispose();
    this.print(`${this.isAtLineStart ? '' : '\n'}[${outcome}]\n`);
    this.showRunning(false);
  }

  private print(text: string): void {
    if (text) {
      this.channel.append(text);
      this.isAtLineStart = text.endsWith('\n');
    }
  }

  private showRunning(isRunning: boolean): void {
    void vscode.commands.executeCommand('setContext', 'mlir-analyzer.isRunning', isRunning);
    this.stopButton[isRunning ? 'show' : 'hide']();
  }
}

async function offerTrust(): Promise<void> {
  const message = 'mlir-analyzer runs programs only in a trusted workspace.';
  if (await vscode.window.showWarningMessage(message, 'Manage Workspace Trust')) {
    await vscode.commands.executeCommand('workbench.trust.manage');
  }
}
