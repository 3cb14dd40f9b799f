// Starts, restarts and stops the one server of a window, and carries requests to it.

import * as vscode from 'vscode';
import { ExecuteCommandRequest, type RequestParam, type RequestType, State } from 'vscode-languageclient/node';

import { Client } from './client';
import { configuredPath, findExecutable } from './executable';
import { asPlainText, messageOf } from './messages';
import { type CommandArguments, type Output, outputNotification, type Replies } from './protocol';

const PATH_SETTING = 'mlir-analyzer.server.path';

export type ServerState = 'starting' | 'running' | 'stopped' | 'missing';

export class Server {
  state: ServerState = 'starting';
  executable?: string;
  readonly log = vscode.window.createOutputChannel('mlir-analyzer', { log: true });

  private readonly stateChanges = new vscode.EventEmitter<void>();
  private readonly output = new vscode.EventEmitter<Output>();
  readonly onDidChangeState = this.stateChanges.event;
  readonly onOutput = this.output.event;

  /** Each restart waits for the last, so that there are never two servers. */
  private client = Promise.resolve<Client | undefined>(undefined);

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      vscode.workspace.onDidGrantWorkspaceTrust(() => void this.restart()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration(PATH_SETTING)) {
          void this.restart();
        } else if (change.affectsConfiguration('mlir-analyzer')) {
          void this.client.then((client) => (this.state === 'stopped' ? undefined : client?.sendSettings()));
        }
      }),
    );
  }

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
  }

  async stop(): Promise<void> {
    const client = await this.client;
    // The library kills a server that does not answer.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(messageOf(error));
    });
  }

  async request<P, R>(type: RequestType<P, R, void>, params: RequestParam<P>): Promise<R> {
    return (await this.runningClient()).sendRequest(type, params);
  }

  async execute<Name extends keyof Replies>(
    name: Name,
    commandArguments: CommandArguments,
    token?: vscode.CancellationToken,
  ): Promise<Replies[Name]> {
    const params = { command: `mlir-analyzer.${name}`, arguments: [commandArguments] };
    return (await (await this.runningClient()).sendRequest(ExecuteCommandRequest.type, params, token)) as Replies[Name];
  }

  private async runningClient(): Promise<Client> {
    const client = await this.client;
    if (!client || this.state === 'stopped') {
      throw new Error('the server is not running');
    }
    return client;
  }

  private async start(): Promise<Client | undefined> {
    this.enter('starting');
    const { executable, misses } = await findExecutable(this.context.extensionPath);
    this.executable = executable;
    if (executable === undefined) {
      this.enter('missing');
      void this.offerSetting(vscode.window.showErrorMessage, `mlir-analyzer found no server. ${misses.join(' ')}`);
      return undefined;
    }
    if (configuredPath() && misses.length > 0) {
      void this.offerSetting(vscode.window.showWarningMessage, `${misses.join(' ')} Using ${executable} instead.`);
    }
    this.log.info(`Starting ${executable}`);
    const client = new Client(executable, this.log);
    client.onNotification(outputNotification, (output) => {
      this.output.fire(output);
    });
    client.onDidChangeState(({ newState }) => {
      this.enter(newState === State.Running ? 'running' : newState === State.Starting ? 'starting' : 'stopped');
    });
    // The library shows why a start failed.
    return client.start().then(
      () => client,
      () => undefined,
    );
  }

  private enter(state: ServerState): void {
    this.state = state;
    this.stateChanges.fire();
  }

  private async offerSetting(show: (message: string, button: string) => Thenable<unknown>, message: string) {
    this.log.warn(message);
    if (await show(asPlainText(message), 'Open Setting')) {
      await vscode.commands.executeCommand('workbench.action.openSettings', PATH_SETTING);
    }
  }
}
