// `npm run settings -- EXECUTABLE` copies the server's definition of its settings into package.json.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

import { pathArguments } from './arguments.mjs';

const CLIENT_SETTINGS = ['mlir-analyzer.server.path', 'mlir-analyzer.trace.server'];

const [executable] = pathArguments('settings', 'EXECUTABLE');
const file = new URL('../package.json', import.meta.url);
const manifest = JSON.parse(readFileSync(file, 'utf8'));
const { configuration } = manifest.contributes;
configuration.properties = {
  ...JSON.parse(execFileSync(executable, ['settings'], { encoding: 'utf8' })),
  ...Object.fromEntries(CLIENT_SETTINGS.map((name) => [name, configuration.properties[name]])),
};
writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
