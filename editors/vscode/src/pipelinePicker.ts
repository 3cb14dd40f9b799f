// Asks for a pass pipeline, and completes the name of its last pass.

import * as vscode from 'vscode';

import type { Pass } from './protocol';

function choicesFor(typed: string, passes: Pass[]): vscode.QuickPickItem[] {
  const start = typed.search(/[^,(\s]*$/);
  const [head, word] = [typed.slice(0, start), typed.slice(start)];
  const matches = passes.filter(({ name }) => name.includes(word));
  const choices = matches.map(({ name, summary }) => ({ label: head + name, description: summary, alwaysShow: true }));
  // Flags, options, nesting and a project's own passes are in no list.
  return choices.length > 0 ? choices : [{ label: typed, description: 'Run this pipeline', alwaysShow: true }];
}

export function pickPipeline(passes: Pass[]): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick();
  picker.placeholder = 'A pass, or a pipeline such as canonicalize,cse';
  picker.items = choicesFor('', passes);
  picker.onDidChangeValue((typed) => (picker.items = choicesFor(typed, passes)));
  picker.show();
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.label ?? picker.value);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
  });
}
