// The programs that the tests need, and where their results go.

import fs from 'node:fs';
import path from 'node:path';

import { userPath } from '../../scripts/arguments.mjs';

export const extensionSource = path.resolve(import.meta.dirname, '../..');
export const repository = path.resolve(extensionSource, '../..');

function named(variable, ...defaults) {
  return (process.env[variable] ? [userPath(process.env[variable])] : defaults).find(fs.existsSync);
}

function onPath(name) {
  return process.env.PATH.split(path.delimiter).map((folder) => path.resolve(folder, name));
}

export const tools = {
  MLIR_ANALYZER: named('MLIR_ANALYZER', path.join(repository, 'target/release/mlir-analyzer')),
  CODE_SERVER: named('CODE_SERVER', path.join(repository, 'target/tools/bin/code-server')),
  CHROMIUM: named('CHROMIUM', ...onPath('chromium')),
};

export const theme = process.env.THEME === 'light' ? 'light' : 'dark';
export const screenshots = path.join(repository, 'target/vscode-screenshots', theme);
