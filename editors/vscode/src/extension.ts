// Puts the parts together, and gives each command its part.

import * as vscode from 'vscode';

import { registerBytecode } from './bytecode';
import { Chips } from './chips';
import { Diffs } from './diffs';
import { LoweredViews } from './loweredViews';
import { showFailure } from './messages';
import { offerToStopOfficialServer } from './officialExtension';
import { pickPipeline } from './pipelinePicker';
import { type CommandArguments, passesRequest } from './protocol';
import { Runs } from './runs';
import { Server } from './server';
import { StatusItem } from './statusItem';
import { argumentsFor, fileNameOf, type Invocation, type Subject, subjectOf } from './subject';

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (activeServer = new Server(context));
  const chips = new Chips(server);
  const runs = new Runs(context, server);
  const views = new LoweredViews(context, server, chips);
  const diffs = new Diffs(context);

  function mlirSubject(invocation?: Invocation): Subject | undefined {
    const subject = subjectOf(invocation);
    const source = subject && views.sourceOf(subject);
    return source?.document.languageId === 'mlir' ? source : undefined;
  }

  function register(name: string, action: (invocation: Invocation) => unknown): void {
    const guarded = (invocation: Invocation) => Promise.resolve(invocation).then(action).catch(showFailure);
    context.subscriptions.push(vscode.commands.registerCommand(`mlir-analyzer.${name}`, guarded));
  }

  function registerOnSubject(name: string, action: (subject: Subject, given: Partial<CommandArguments>) => unknown) {
    register(name, (invocation) => {
      const subject = mlirSubject(invocation);
      if (!subject) {
        throw new Error('this command needs an MLIR editor');
      }
      return action(subject, invocation instanceof vscode.Uri ? {} : (invocation ?? {}));
    });
  }

  async function preview(subject: Subject, given: Partial<CommandArguments>): Promise<void> {
    const pipeline = given.pipeline ?? (await pickPipeline(await server.request(passesRequest, {})));
    if (pipeline) {
      const reply = await server.execute('previewPasses', { ...argumentsFor(subject), scope: given.scope, pipeline });
      await diffs.show(fileNameOf(subject), reply);
    }
  }

  registerOnSubject('run', (subject) => runs.start(fileNameOf(subject), chips.argumentsFor(subject)));
  registerOnSubject('runTimed', (subject) =>
    runs.start(fileNameOf(subject), { ...chips.argumentsFor(subject), time: true }),
  );
  for (const lowering of ['showNvvm', 'showLlvm', 'showPtx'] as const) {
    registerOnSubject(lowering, (subject) => views.show(subject, lowering));
  }
  registerOnSubject('selectChip', (subject) => chips.pick(subject));
  registerOnSubject('previewPasses', preview);
  registerOnSubject('previewPassesOnFunction', (subject) => preview(subject, { scope: 'function' }));
  registerOnSubject('compareSnapshots', async (subject) =>
    diffs.show(fileNameOf(subject), await server.execute('compareSnapshots', argumentsFor(subject))),
  );
  register('stop', runs.stop.bind(runs));
  register('restartServer', () => server.restart());
  register('showLog', () => {
    server.log.show(true);
  });

  void server.restart();
  registerBytecode(context, server);
  new StatusItem(context, server, chips, mlirSubject);
  offerToStopOfficialServer(context.globalState).catch(showFailure);
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
