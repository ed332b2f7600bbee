#!/usr/bin/env node
// Stands in for the VS Code executable: pass this file to runTests() as vscodeExecutablePath.
// Exits with 0 when the suite's run() resolves, 124 when no result arrives in time, otherwise 1.
import fs from 'node:fs';
import path from 'node:path';
import { format } from 'node:util';
import { startWorkbench } from './code-server.mjs';

/** How the workbench's own chatter begins. */
const NOISE = [
  'Resolving connection token',
  'Resolved connection token',
  'Creating a socket',
  'Creation of workbench',
  'Ignoring fetching',
  'Updating additional',
  '[Service Worker]',
  '[reconnection-grace',
  '[computeSkillDiscoveryInfo]',
];
const args = process.argv.slice(2);
const flag = (name) => args.find((arg) => arg.startsWith(`--${name}=`))?.slice(name.length + 3);
const folder = args.find((arg) => !arg.startsWith('-'));
if (!folder) throw new Error('Pass the workspace folder in launchArgs.');

const home = process.env.HOME; // the throwaway folder that the caller passes in extensionTestsEnv
// In a browser, VS Code saves after one second by default. The suites expect the desktop's behavior.
const settings = { 'files.autoSave': 'off' };
const { page, open, remote, close } = await startWorkbench({ home, settings });
let code;
try {
  // The workbench reports 0 when the extension host dies mid-run, so success also needs a marker.
  const wrapper = path.join(fs.mkdtempSync(path.join(home, '.launcher-')), 'suite.cjs');
  fs.writeFileSync(
    wrapper,
    `exports.run = async () => {
    await require(${JSON.stringify(flag('extensionTestsPath'))}).run();
    require('node:fs').writeFileSync(__filename + '.done', '');
  };`,
  );

  let finish;
  const exited = new Promise((resolve) => (finish = resolve));
  setTimeout(() => finish(124), Number(process.env.HOST_TEST_TIMEOUT_MS ?? 600_000)).unref();
  // The workbench calls these two hooks, when they exist, during an extension test run.
  await page.exposeFunction('codeAutomationExit', (exitCode) => finish(exitCode));
  await page.exposeFunction('codeAutomationLog', (_level, parts) => {
    const line = format(...parts);
    if (!NOISE.some((start) => line.startsWith(start))) console.log(line);
  });
  await open(folder, [
    ['extensionDevelopmentPath', remote(flag('extensionDevelopmentPath'))],
    ['extensionTestsPath', remote(wrapper)],
    ['skipWelcome', 'true'],
  ]);
  code = await exited;
  if (code === 0 && !fs.existsSync(`${wrapper}.done`)) {
    console.error('The extension host ended before the suite did.');
    code = 1;
  }
} finally {
  await close();
}
process.exit(code);
