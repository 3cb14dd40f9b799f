import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import { scenario } from './support/scenario.mjs';
import { retry } from './support/waiting.mjs';
import { hasServed, writeWrapper } from './support/wrapper.mjs';

const options = {
  settings: { 'mlir-analyzer.server.path': '~/own/mlir-analyzer' },
  prepare: ({ bundledServer }) => fs.rmSync(bundledServer),
};

scenario('finding the server', options, async ({ code, step, home, folder, server, bundledServer }) => {
  const [configured, onPath] = ['own', 'bin'].map((name) => path.join(home, name, 'mlir-analyzer'));
  const serves = async (wrapper) => {
    await retry(() => assert.ok(hasServed(wrapper)));
    await code.status.filter({ hasText: 'sm_' }).waitFor();
  };

  await step('without a server it says where it looked', async () => {
    await code.open('sum.mlir');
    await code.status.filter({ hasText: 'no server' }).waitFor();
    const message = await (await code.notification('found no server')).innerText();
    for (const place of [configured, bundledServer, path.dirname(onPath)]) {
      assert.ok(message.includes(place), message);
    }
  });

  await step('the server on the PATH is the last resort', async () => {
    writeWrapper(onPath, server);
    await code.command('Notifications: Clear All Notifications');
    await code.status.click();
    await serves(onPath);
  });

  await step('the bundled server comes before the PATH', async () => {
    writeWrapper(bundledServer, server);
    await code.command('MLIR: Restart the Server');
    await serves(bundledServer);
  });

  await step('the configured server comes first', async () => {
    writeWrapper(configured, server);
    await code.command('MLIR: Restart the Server');
    await serves(configured);
  });

  await step('a path in the workspace takes effect when it is set', async () => {
    const built = path.join(folder, 'build/mlir-analyzer');
    writeWrapper(built, server);
    await code.setWorkspaceSettings({ 'mlir-analyzer.server.path': '${workspaceFolder}/build/mlir-analyzer' });
    await code.open('sum.mlir');
    await serves(built);
  });
});
