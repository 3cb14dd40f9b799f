// `npm run package -- EXECUTABLE OUT.vsix` packs the extension for this platform, with the server inside.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';

import { pathArguments } from './arguments.mjs';

const extension = path.resolve(import.meta.dirname, '..');
const repository = path.resolve(extension, '../..');

/** Returns the files that went into the bundle. */
async function bundle(outfile) {
  const { metafile } = await build({
    absWorkingDir: extension,
    entryPoints: ['src/extension.ts'],
    outfile,
    bundle: true,
    external: ['vscode'],
    platform: 'node',
    target: 'node20',
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

function npmLicences(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const describe = (folder) => {
    const { name, version } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|thirdpartynotices)/i.test(file));
    if (files.length === 0) {
      throw new Error(`${name} has no licence file`);
    }
    return [`==== ${name} ${version}`, ...files.map((file) => fs.readFileSync(path.join(folder, file), 'utf8'))];
  };
  return [...folders]
    .sort()
    .flatMap((folder) => describe(path.join(extension, folder)))
    .join('\n\n');
}

async function stage(executable, folder) {
  const copy = (from, name) => fs.cpSync(path.join(from, name), path.join(folder, name));
  const manifest = JSON.parse(fs.readFileSync(path.join(extension, 'package.json'), 'utf8'));
  const { grammars, languages } = manifest.contributes;
  const syntaxes = [...grammars.map((grammar) => grammar.path), ...languages.flatMap((own) => own.configuration ?? [])];
  for (const name of ['LICENSE', 'NOTICE', ...syntaxes]) {
    copy(repository, name);
  }
  copy(extension, 'README.md');
  copy(extension, 'package.json');
  // vsce warns of a folder without this file, though all of this one is meant to be packed.
  fs.writeFileSync(path.join(folder, '.vscodeignore'), '');

  const bundledFiles = await bundle(path.join(folder, manifest.main));
  fs.writeFileSync(path.join(folder, 'THIRD-PARTY-LICENSES-NPM'), npmLicences(bundledFiles));
  if (fs.existsSync(path.join(path.dirname(executable), 'THIRD-PARTY-LICENSES'))) {
    copy(path.dirname(executable), 'THIRD-PARTY-LICENSES');
  }

  const server = path.join(folder, 'server', 'mlir-analyzer');
  fs.mkdirSync(path.dirname(server));
  execFileSync('strip', ['-o', server, executable]);
  fs.chmodSync(server, 0o755);
}

const [executable, packagePath] = pathArguments('package', 'EXECUTABLE', 'OUT.vsix');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mlir-analyzer-vsix-'));
try {
  await stage(executable, folder);
  fs.mkdirSync(path.dirname(packagePath), { recursive: true });
  const target = `${process.platform}-${process.arch}`;
  await createVSIX({ cwd: folder, packagePath, target, dependencies: false, allowMissingRepository: true });
} finally {
  fs.rmSync(folder, { recursive: true });
}
