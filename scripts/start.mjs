// Builds, shows the three commands on examples/, and opens that folder in VS Code with the extension.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

await import('./prepare.mjs');
const env = { ...process.env, CLAUDE_CONFIG_DIR: '' };
for (const args of [['check'], ['tree'], ['preview'], ['preview', '/changes das Team']]) {
  console.log(`\n$ skillwright ${args.map((arg) => (arg.includes(' ') ? `'${arg}'` : arg)).join(' ')}\n`);
  const { status } = spawnSync(process.execPath, [path.resolve('dist/cli.js'), ...args], {
    cwd: 'examples',
    env,
    stdio: 'inherit',
  });
  if (status !== 0 && status !== 1) process.exit(2);
}

// On Windows `code` is a batch file, which needs a shell.
const shell = process.platform === 'win32';
const args = [
  `--extensionDevelopmentPath=${path.resolve('.')}`,
  path.resolve('examples'),
  path.resolve('examples/.claude/skills/schreibstil/SKILL.md'),
];
const { status } = spawnSync('code', shell ? args.map((arg) => `"${arg}"`) : args, { env, shell, stdio: 'ignore' });
console.log(
  status === 0 ? '\nOpened examples/ in VS Code.' : '\nWith `code` on the PATH, this also opens examples/ in VS Code.',
);
