// Runs suite.ts in a real extension host: in code-server if CODE_SERVER_PREFIX is set, else in a downloaded VS Code.
import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { exampleWorkspace } from '../support/workspace.mjs';

async function findEditor() {
  if (process.env.CODE_SERVER_PREFIX) return path.resolve('test/editor/code-launcher.mjs');
  try {
    if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
      throw new Error('There is no display.');
    return await downloadAndUnzipVSCode();
  } catch (error) {
    const bar = '!'.repeat(78);
    console.error(
      `\n${bar}\nTHE EDITOR SUITE DID NOT RUN: no VS Code could be had. ${error.message}\ndocs/development.md shows how to run it in code-server.\n${bar}\n`,
    );
    process.exit(process.env.CI ? 1 : 0);
  }
}

const vscodeExecutablePath = await findEditor();
await build({
  entryPoints: ['test/editor/index.ts'],
  outfile: 'out/editor.js',
  bundle: true,
  platform: 'node',
  external: ['vscode', 'mocha'],
});
const { root, workspace, home, remove } = exampleWorkspace();
try {
  // The other levels move out of the workspace, as on a real machine. The enterprise folder does not exist yet.
  for (const name of ['.claude', '.outheis']) renameSync(path.join(workspace, 'home', name), path.join(home, name));
  renameSync(path.join(workspace, 'managed'), path.join(root, 'managed-later'));
  writeFileSync(
    path.join(workspace, '.skillwright.json'),
    JSON.stringify({ version: 1, home, managedDir: '../managed', pluginDirs: ['plugins/release-kit'] }),
  );
  await runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: path.resolve('.'),
    extensionTestsPath: path.resolve('out/editor.js'),
    launchArgs: [workspace],
    extensionTestsEnv: { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: '', OUTHEIS_HUMAN_DIR: '' },
  });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  remove();
}
