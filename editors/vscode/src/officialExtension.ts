// The official MLIR extension also serves TableGen and PDLL, so it is worth keeping. Only its MLIR server overlaps.

import * as vscode from 'vscode';

const ID = 'llvm-vs-code-extensions.vscode-mlir';
const KEEPS_BOTH = 'keepsBothServers';

export async function offerToStopOfficialServer(state: vscode.Memento): Promise<void> {
  const settings = vscode.workspace.getConfiguration('mlir');
  if (!vscode.extensions.getExtension(ID) || settings.get('enable') !== true || state.get(KEEPS_BOTH)) {
    return;
  }
  const [turnOff, keep] = ['Turn Its MLIR Server Off', 'Keep Both'];
  const choice = await vscode.window.showInformationMessage(
    'The official MLIR extension can start a server of its own, which doubles errors and hovers. ' +
      'Its TableGen and PDLL support works without that server.',
    turnOff,
    keep,
  );
  if (choice === turnOff) {
    const isSetHere = settings.inspect('enable')?.workspaceValue !== undefined;
    await settings.update('enable', false, vscode.ConfigurationTarget[isSetHere ? 'Workspace' : 'Global']);
  } else if (choice === keep) {
    await state.update(KEEPS_BOTH, true);
  }
}
