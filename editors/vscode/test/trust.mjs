import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import { scenario } from './support/scenario.mjs';
import { retry } from './support/waiting.mjs';
import { hasRun, hasServed, writeWrapper } from './support/wrapper.mjs';

const RING = 'cluster_mapa_ring.mlir';
const namedByWorkspace = (folder) => path.join(folder, 'tools/own-server');
const namedByUser = (folder) => path.join(folder, 'build/mlir-analyzer');

function prepare({ folder, server }) {
  writeWrapper(namedByWorkspace(folder), server);
  writeWrapper(namedByUser(folder), server);
  fs.mkdirSync(path.join(folder, '.vscode'));
  const settings = { 'mlir-analyzer.server.path': namedByWorkspace(folder) };
  fs.writeFileSync(path.join(folder, '.vscode/settings.json'), JSON.stringify(settings));
}

const settings = { 'mlir-analyzer.server.path': '${workspaceFolder}/build/mlir-analyzer' };

scenario('an untrusted workspace', { isTrusted: false, settings, prepare }, async ({ code, step, folder }) => {
  await step('an untrusted workspace cannot name the server', async () => {
    await code.open(RING);
    await code.status.filter({ hasText: 'sm_' }).waitFor();
    await code.notification('depends on the workspace, which is not trusted');
    assert.ok(!hasRun(namedByWorkspace(folder)));
    assert.ok(!hasRun(namedByUser(folder)));
  });

  await step('an untrusted workspace is lowered but not run', async () => {
    await code.command('Notifications: Clear All Notifications');
    await code.command('MLIR: Show PTX');
    await code.line('cluster_mapa_ring.ptx', '.target sm_90').waitFor();
    await code.command('MLIR: Run');
    await code.notification('only in a trusted workspace');
    assert.equal(await code.output.count(), 0);
  });

  await step('once trusted it names the server and runs', async () => {
    await code.command('Notifications: Clear All Notifications');
    await code.command('Workspaces: Manage Workspace Trust');
    await code.page
      .locator('.workspace-trust-editor .monaco-button', { hasText: /^Trust/ })
      .first()
      .click();
    await retry(() => assert.ok(hasServed(namedByWorkspace(folder))));
    await code.open(RING);
    await code.command('MLIR: Run');
    await code.output.filter({ hasText: '[exit status 0]' }).waitFor();
  });
});
