import assert from 'node:assert/strict';

import { scenario } from './support/scenario.mjs';
import { retry } from './support/waiting.mjs';

const RING = 'cluster_mapa_ring.mlir';
const PTX = 'cluster_mapa_ring.ptx';
const LANES = 'lowering--unknown-intrinsic.bad.mlir';

scenario('writing and running a kernel', { settings: { 'mlir-analyzer.chip': 'sm_90' } }, async ({ code, step }) => {
  const { page } = code;
  const mapaSpace = '%neighbour : !llvm.ptr<3> -> !llvm.ptr<‸7>';
  const isLinked = (name, pattern) =>
    retry(async () => assert.match((await code.linkedLines(name)).join('\n'), pattern));

  await step('the status item shows the chip and the device', async () => {
    await code.open(RING);
    await code.command('View: Toggle Primary Side Bar Visibility');
    await code.status.filter({ hasText: /sm_90 · .*CPU/ }).waitFor();
  });

  await step('typing the mapa mistake shows its diagnostic', async () => {
    await code.typeOver(RING, mapaSpace, '7', '3');
    await code.error(RING).waitFor();
    const hover = await code.hover('shared cluster (7)');
    assert.match(await hover.innerText(), /address-space/);
  });

  await step('hovering an op shows its manual', async () => {
    await code.goTo(code.placeOf(RING, 'nvvm.‸mapa %mailbox'));
    await code.hover('Needs sm_90');
  });

  await step('a value leads to its definition', async () => {
    await code.goTo(code.placeOf(RING, '%mailbox, %‸neighbour'));
    await code.command('Go to Definition');
    await code.cursorAt(code.placeOf(RING, '‸%neighbour =')).waitFor();
  });

  const fix = page.locator('.action-widget .monaco-list-row.action.focused', { hasText: '!llvm.ptr<7>' });
  await step('the mistake has a quick fix', async () => {
    await retry(async (attempt) => {
      await code.keyboard.press('Escape');
      await code.goTo(code.placeOf(RING, mapaSpace));
      await code.keyboard.press('Control+.');
      await fix.waitFor(attempt);
    });
  });

  await step('the quick fix mends it', async () => {
    const original = code.read(RING);
    await code.keyboard.press('Enter');
    await code.error(RING).waitFor({ state: 'detached' });
    await code.save();
    assert.equal(code.read(RING), original);
  });

  await step('the PTX lens opens the view beside the source', async () => {
    await code.goTo({ line: 9, column: 1 });
    await code.clickLens(RING, /^PTX$/, code.line(PTX, '.target sm_90'));
    await code.editor(RING).waitFor();
  });

  await step('the cursor in the source highlights its PTX', async () => {
    await code.goTo(code.placeOf(RING, 'nvvm.‸mapa %mailbox'));
    await isLinked(PTX, /mapa\.shared::cluster/);
  });

  await step('the cursor in the PTX highlights its op', async () => {
    await code.line(PTX, 'ld.shared::cluster').click({ position: { x: 60, y: 8 } });
    await isLinked(RING, /^%seen = llvm\.load[^\n]*$/);
  });

  await step('a save that does not lower leaves the view and says why', async () => {
    await code.focus(RING);
    await code.typeOver(RING, mapaSpace, '7', '3');
    await retry(async () => assert.deepEqual(await code.linkedLines(PTX), []));
    await code.save();
    await code.error(RING).waitFor();
    await code.focus(PTX);
    await code.goTo({ line: 1, column: 1 });
    await code.lens(PTX, /Out of date: line \d+/).waitFor();
  });

  await step('the view refreshes on save', async () => {
    await code.focus(RING);
    await code.typeOver(RING, mapaSpace.replace('7', '3'), '3', '7');
    await code.typeOver(RING, 'arith.constant ‸1000', '1000', '1234');
    await code.save();
    await code.goTo(code.placeOf(RING, '‸%value = arith.addi'));
    await code.line(PTX, '1234').waitFor();
    await code.typeOver(RING, 'arith.constant ‸1234', '1234', '1000');
    await code.save();
  });

  await step('the chip picker changes the target', async () => {
    await code.status.click();
    await code.picker.getByText('Automatic').waitFor();
    await code.choose('sm_100');
    await code.status.filter({ hasText: 'sm_100' }).waitFor();
    await code.focus(PTX);
    await code.goTo({ line: 1, column: 1 });
    await code.line(PTX, '.target sm_100').waitFor();
  });

  await step('the title button runs the kernel', async () => {
    await code.focus(RING);
    await page.locator('.editor-group-container.active .editor-actions .codicon-play').click();
    await code.output.filter({ hasText: '[exit status 0]' }).waitFor();
    await code.output.filter({ hasText: '746646528' }).waitFor();
  });

  await step('output streams while a program runs', async () => {
    await code.open('waits.mlir');
    await code.clickLens('waits.mlir', /^Run$/, code.output.filter({ hasText: '271828' }));
    assert.doesNotMatch(await code.output.innerText(), /exit\sstatus/);
  });

  await step('the stop button ends the run', async () => {
    await page.locator('.editor-actions .codicon-debug-stop').click();
    await code.output.filter({ hasText: '[stopped]' }).waitFor();
    await page.locator('.editor-actions .codicon-play').waitFor();
  });

  await step('saving shows a fault that only lowering finds', async () => {
    await code.open(LANES);
    await code.typeOver(LANES, 'sreg.‸lane.id', 'lane.id', 'lane_id');
    await code.save();
    await code.error(LANES).waitFor();
    const hover = await code.hover('(lowering)');
    assert.match(await hover.innerText(), /sreg\.lane_id/);
  });
});
