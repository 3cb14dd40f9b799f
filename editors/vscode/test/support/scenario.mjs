// A scenario is a fresh VS Code with the packed extension, a workspace, and steps that build on each other.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';

import { chromium } from 'playwright-core';

import { CodeServer, extensionsIn, installExtension, writeSettings } from './codeServer.mjs';
import { extensionSource, repository, screenshots, tools } from './tools.mjs';
import { PATIENCE_MS } from './waiting.mjs';
import { Workbench } from './workbench.mjs';

const WORKSPACE_FILES = ['examples/cluster_mapa_ring.mlir', 'tests/cases/on-save/lowering--unknown-intrinsic.bad.mlir'];
const BROWSER_FLAGS = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'mlir-vscode-'));
process.on('exit', () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
process.on('SIGINT', () => process.exit(130));
process.on('SIGTERM', () => process.exit(143));

let installed;

function createHome() {
  installed ??= installExtension(root);
  const home = fs.mkdtempSync(path.join(root, 'home-'));
  const extension = path.join(extensionsIn(home), path.basename(installed));
  const bundledServer = path.join(extension, 'server/mlir-analyzer');
  const server = path.join(installed, 'server/mlir-analyzer');
  fs.cpSync(installed, extension, { recursive: true, filter: (file) => file !== server });
  fs.linkSync(server, bundledServer);

  const folder = path.join(home, 'kernels');
  fs.cpSync(path.join(extensionSource, 'test/files'), folder, { recursive: true });
  for (const file of WORKSPACE_FILES) {
    fs.copyFileSync(path.join(repository, file), path.join(folder, path.basename(file)));
  }
  return { home, folder, bundledServer, server };
}

/** Each step leaves a screenshot. After one has failed, the rest could only time out, so they do not run. */
function stepsOf(context, page) {
  return async (name, action) => {
    let hasPassed = false;
    await context.test(name, async () => {
      try {
        await action();
        hasPassed = true;
      } finally {
        await page.screenshot({ path: path.join(screenshots, `${name.replace(/\W+/g, '-')}.png`) });
      }
    });
    if (!hasPassed) {
      throw new Error(`stopped after "${name}"; its screenshot is in ${screenshots}`);
    }
  };
}

export function scenario(name, { settings = {}, isTrusted = true, prepare }, play) {
  const missing = Object.keys(tools).filter((variable) => !tools[variable]);
  const complaint = missing.length > 0 && `not found: set ${missing.join(' and ')} to the executable`;
  test(name, { skip: !process.env.CI && complaint }, async (context) => {
    if (complaint) {
      throw new Error(complaint);
    }
    const paths = createHome();
    writeSettings(paths.home, settings);
    prepare?.(paths);
    const codeServer = new CodeServer(paths.home, { isTrusted });
    context.after(() => codeServer.stop());
    const browser = await chromium.launch({
      executablePath: tools.CHROMIUM,
      args: BROWSER_FLAGS,
      timeout: PATIENCE_MS,
    });
    context.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${await codeServer.address()}?folder=${encodeURIComponent(paths.folder)}`);
    await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    await play({ ...paths, code: new Workbench(page, paths.folder), step: stepsOf(context, page) });
  });
}
