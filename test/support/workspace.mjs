import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** A throwaway copy of examples/, which names its own home and managed folder, and a home for the editor. */
export function exampleWorkspace() {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'skillwright-')));
  const [workspace, home] = ['examples', 'home'].map((name) => path.join(root, name));
  cpSync('examples', workspace, { recursive: true });
  mkdirSync(home);
  return { root, workspace, home, remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }) };
}
