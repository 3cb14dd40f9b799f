import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import { extensionsIn, userSettingsIn } from './support/codeServer.mjs';
import { scenario } from './support/scenario.mjs';
import { retry } from './support/waiting.mjs';

/** What the official extension claims too: the language, its scope, and files of bytecode. */
const STAND_IN = {
  publisher: 'llvm-vs-code-extensions',
  name: 'vscode-mlir',
  version: '0.0.16',
  engines: { vscode: '^1.75.0' },
  contributes: {
    languages: [{ id: 'mlir', extensions: ['.mlir', '.mlirbc'] }],
    grammars: [{ language: 'mlir', scopeName: 'source.mlir', path: './grammar.json' }],
    customEditors: [
      { viewType: 'mlir.bytecode', displayName: 'Bytecode', selector: [{ filenamePattern: '*.mlirbc' }] },
    ],
    configuration: { properties: { 'mlir.enable': { type: 'boolean', default: true, scope: 'resource' } } },
  },
};

function prepare({ home }) {
  const folder = path.join(extensionsIn(home), `${STAND_IN.publisher}.${STAND_IN.name}-${STAND_IN.version}`);
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(STAND_IN));
  fs.writeFileSync(path.join(folder, 'grammar.json'), JSON.stringify({ scopeName: 'source.mlir', patterns: [] }));
}

scenario('beside the official extension', { prepare }, async ({ code, step, home }) => {
  await step('it offers to turn the second server off', async () => {
    await code.open('sum.mlir');
    const offer = await code.notification('The official MLIR extension');
    await offer.getByText('Turn Its MLIR Server Off').click();
    await retry(() => assert.equal(JSON.parse(fs.readFileSync(userSettingsIn(home), 'utf8'))['mlir.enable'], false));
    await code.status.filter({ hasText: 'sm_' }).waitFor();
  });

  await step('bytecode opens without a question', async () => {
    await code.open('packed.mlirbc');
    await code.line('packed.mlirbc', 'arith.addi').waitFor();
    assert.equal(await code.page.getByText('multiple default editors').count(), 0);
  });
});
