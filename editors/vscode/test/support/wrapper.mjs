import fs from 'node:fs';
import path from 'node:path';

/** Writes a script that starts the server, and leaves a file that `hasRun` sees. */
export function writeWrapper(file, server) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\necho "$1" >> "$0.ran"\nexec '${server}' "$@"\n`, { mode: 0o755 });
}

export function hasRun(file) {
  return fs.existsSync(`${file}.ran`);
}

export function hasServed(file) {
  return hasRun(file) && fs.readFileSync(`${file}.ran`, 'utf8').includes('lsp');
}
