// Runs code-server with a home of its own, on the loopback interface, with nothing that calls out.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';

import { extensionSource, theme, tools } from './tools.mjs';
import { retry } from './waiting.mjs';

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'chat.disableAIFeatures': true,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'workbench.colorTheme': theme === 'light' ? 'Light Modern' : 'Dark Modern',
  'workbench.editor.enablePreview': false,
  'workbench.editor.useModal': 'off',
  'workbench.enableExperiments': false,
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'mlir-analyzer.run.device': 'cpu',
  'mlir-analyzer.run.timeout': 600,
};

export const extensionsIn = (home) => path.join(home, 'extensions');
export const userSettingsIn = (home) => path.join(home, 'data/User/settings.json');

function invocation(home, ...flags) {
  // conda-forge's launcher takes `node` from the PATH, and needs the one beside it.
  const PATH = [path.join(home, 'bin'), path.dirname(tools.CODE_SERVER), '/usr/bin', '/bin'].join(path.delimiter);
  // `VSCODE_CLI` keeps a login shell from replacing that PATH.
  const env = { HOME: home, PATH, VSCODE_CLI: '1', EXTENSIONS_GALLERY: '{}', CUDA_VISIBLE_DEVICES: '' };
  return [
    tools.CODE_SERVER,
    ['--user-data-dir', path.join(home, 'data'), '--extensions-dir', extensionsIn(home), ...flags],
    { cwd: home, env },
  ];
}

/** Packs the extension and installs it, and returns its folder. */
export function installExtension(home) {
  const vsix = path.join(home, 'mlir-analyzer.vsix');
  execFileSync(process.execPath, [path.join(extensionSource, 'scripts/package.mjs'), tools.MLIR_ANALYZER, vsix]);
  execFileSync(...invocation(home, '--install-extension', vsix));
  const name = fs.readdirSync(extensionsIn(home)).find((name) => name.startsWith('mlir-analyzer.'));
  return path.join(extensionsIn(home), name);
}

/** A remote window, as this is, takes the server's path from the machine's settings and not from the user's. */
export function writeSettings(home, settings) {
  for (const [file, values] of [
    [userSettingsIn(home), SETTINGS],
    [path.join(home, 'data/Machine/settings.json'), settings],
  ]) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify(values, null, 2));
  }
}

export class CodeServer {
  log = '';

  constructor(home, { isTrusted }) {
    const flags = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check'];
    const [command, all, options] = invocation(
      home,
      ...flags,
      '--disable-proxy',
      ...(isTrusted ? ['--disable-workspace-trust'] : []),
    );
    // A group of its own lets one signal end it with its extension hosts and their servers.
    this.process = spawn(command, all, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    this.exit = once(this.process, 'exit');
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.on('data', (text) => (this.log += text));
    }
    process.prependListener('exit', this.kill);
  }

  address() {
    return retry(() => {
      const address = this.log.match(/listening on (http:\/\/127\.0\.0\.1:\d+\/)/)?.[1];
      if (!address) {
        throw new Error(`code-server is not listening:\n${this.log}`);
      }
      return address;
    });
  }

  kill = () => {
    if (this.process.exitCode === null && this.process.signalCode === null) {
      process.kill(-this.process.pid, 'SIGKILL');
    }
  };

  async stop() {
    this.kill();
    await this.exit;
  }
}
