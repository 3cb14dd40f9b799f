// Finds the server: the configured one, else the bundled one, else the one on the PATH.

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import { promisify } from 'node:util';
import * as vscode from 'vscode';

import { messageOf } from './messages';

const NAME = 'mlir-analyzer';
const FOLDER_VARIABLE = '${workspaceFolder}';
/** The first start of a large executable from a network drive is slow. */
const PROBE_TIMEOUT_MS = 60_000;

export interface Search {
  executable?: string;
  /** Each place that was tried in vain, and why. */
  misses: string[];
}

export function configuredPath(): string {
  return vscode.workspace.getConfiguration(NAME).get<string | null>('server.path')?.trim() ?? '';
}

export async function findExecutable(extensionPath: string): Promise<Search> {
  const setting = configuredPath();
  const places: [string, () => string][] = [
    ['The extension', () => path.join(extensionPath, 'server', NAME)],
    ['The PATH', () => findOnPath(NAME)],
  ];
  if (setting) {
    places.unshift([`The setting ${NAME}.server.path`, () => expand(setting)]);
  }
  const misses = [];
  for (const [place, locate] of places) {
    try {
      return { executable: await probe(locate()), misses };
    } catch (error) {
      misses.push(`${place}: ${messageOf(error)}.`);
    }
  }
  return { misses };
}

function expand(setting: string): string {
  const expanded = setting.replace(/^~(?=\/)/, homedir);
  const hasVariable = expanded.includes(FOLDER_VARIABLE);
  if (!hasVariable && path.isAbsolute(expanded)) {
    return expanded;
  }
  if (!hasVariable && !expanded.includes('/')) {
    return findOnPath(expanded);
  }
  // VS Code withholds an untrusted workspace's own setting, but the user's can lead into the workspace too.
  if (!vscode.workspace.isTrusted) {
    throw new Error(`${setting} depends on the workspace, which is not trusted`);
  }
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  if (folder === undefined) {
    throw new Error(`${setting} needs an open folder`);
  }
  return path.resolve(folder, expanded.split(FOLDER_VARIABLE).join(folder));
}

function findOnPath(name: string): string {
  // A relative entry could lead into the workspace.
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const found = folders.map((folder) => path.join(folder, name)).find(existsSync);
  if (found === undefined) {
    throw new Error(`${name} is in none of ${folders.join(path.delimiter)}`);
  }
  return found;
}

async function probe(executable: string): Promise<string> {
  if (!existsSync(executable)) {
    throw new Error(`${executable} does not exist`);
  }
  const { stdout } = await promisify(execFile)(executable, ['--version'], { timeout: PROBE_TIMEOUT_MS });
  if (!stdout.startsWith(`${NAME} `)) {
    throw new Error(`${executable} is not ${NAME}`);
  }
  return executable;
}
