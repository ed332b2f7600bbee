import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** A fresh clone has none, and neither has a global install from git. */
export function installIfMissing() {
  if (existsSync('node_modules/esbuild')) return;
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund', {
    stdio: ['ignore', 2, 2],
  });
}
