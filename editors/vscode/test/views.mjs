import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import { scenario } from './support/scenario.mjs';
import { retry } from './support/waiting.mjs';

const RING = 'cluster_mapa_ring.mlir';
const LINK = '[here](command:workbench.action.closeAllEditors)';

scenario('views, diffs, bytecode and settings', {}, async ({ code, step, folder }) => {
  const { page } = code;
  const closeAll = async () => {
    await code.command('View: Close All Editors');
    await page.locator('.part.editor .tab').first().waitFor({ state: 'detached' });
  };
  const showsFolding = async (title) => {
    await code.activeTab(title).waitFor();
    await code.line('before.mlir', 'arith.addi').waitFor();
    await code.line('after.mlir', 'arith.constant 42').waitFor();
  };

  await step('NVVM and LLVM IR open in one column', async () => {
    await code.open(RING);
    await code.command('View: Toggle Primary Side Bar Visibility');
    await code.goTo(code.placeOf(RING, 'nvvm.‸mapa %mailbox'));
    await code.command('MLIR: Show NVVM');
    await code.line('cluster_mapa_ring.nvvm.mlir', 'nvvm.mapa').waitFor();
    await code.command('MLIR: Show LLVM IR');
    await code.line('cluster_mapa_ring.ll', '@llvm.nvvm.mapa').waitFor();
    assert.equal(await page.locator('.editor-group-container').count(), 2);
  });

  await step('a picked pipeline is previewed as a diff', async () => {
    await closeAll();
    await code.open('sum.mlir');
    await code.command('MLIR: Preview Passes on the File…');
    await code.picker.getByPlaceholder('A pass, or a pipeline').waitFor();
    await code.choose('cse,canonicaliz', 'cse,canonicalize');
    await showsFolding('After cse,canonicalize');
  });

  await step('a snapshot of a dump is compared with the one before', async () => {
    await closeAll();
    await code.open('dump.mlir');
    await code.goTo(code.placeOf('dump.mlir', '‸return %c42_i32'));
    await code.command('MLIR: Compare Snapshot with the IR Before');
    await showsFolding('↔');
  });

  await step('bytecode opens as text and is saved as bytecode', async () => {
    await closeAll();
    await code.open('packed.mlirbc');
    await code.line('packed.mlirbc', 'arith.addi').waitFor();
    await retry(async () => assert.equal(await page.locator('.part.editor .tab').count(), 1));
    await code.status.waitFor();
    await code.saveAsWholeText('func.func private @replaced()');
    assert.match(fs.readFileSync(path.join(folder, 'packed.mlirbc'), 'latin1'), /^ML\xefR.*replaced/s);
  });

  await step('a changed setting reaches the server', async () => {
    await closeAll();
    await code.open('sum.mlir');
    await code.status.filter({ hasText: /sm_(?!88)/ }).waitFor();
    await code.setWorkspaceSettings({ 'mlir-analyzer.chip': 'sm_88' });
    await code.open('sum.mlir');
    await code.status.filter({ hasText: 'sm_88' }).waitFor();
  });

  await step('a file cannot put a link in a notification', async () => {
    const text = code.read('lowering--unknown-intrinsic.bad.mlir').replace('lane.id', LINK);
    fs.writeFileSync(path.join(folder, 'link.mlir'), text);
    await code.open('link.mlir');
    await code.command('MLIR: Show PTX');
    const notification = await code.notification('command:workbench.action.closeAllEditors');
    assert.equal(await notification.locator('.notification-list-item-message a').count(), 0);
  });

  await step('the commands outlast a restart', async () => {
    await code.command('Notifications: Clear All Notifications');
    await code.command('MLIR: Restart the Server');
    await code.open(RING);
    await code.command('MLIR: Select Chip…');
    await code.picker.getByText('Automatic').waitFor();
    await code.choose('sm_90');
    await code.command('MLIR: Run and Time Kernels');
    await code.output.filter({ hasText: '[exit status 0]' }).waitFor();
    await code.output.filter({ hasText: 'read_neighbour' }).waitFor();
  });
});
