// Starts a private code-server on loopback and opens its workbench in headless Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { setUpCodeServer } from './set-up.mjs';

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'security.workspace.trust.startupPrompt': 'never',
  'git.enabled': false,
};

/** `home` must be a throwaway folder. With `trust: true` the folder opens in Restricted Mode. */
export async function startWorkbench({ home, vsix, trust = false, settings = {} }) {
  if (!home || path.resolve(home) === os.userInfo().homedir) throw new Error('Pass a throwaway home folder.');
  const { prefix, browserPath } = setUpCodeServer();
  const state = fs.mkdtempSync(path.join(os.tmpdir(), 'cs-'));
  // Settings of the machine scope, such as the agent's path, are read only from the second folder.
  for (const folder of ['data/User', 'data/Machine']) {
    fs.mkdirSync(path.join(state, folder), { recursive: true });
    const own =
      folder === 'data/User'
        ? { ...QUIET, ...settings }
        : Object.fromEntries(Object.entries(settings).filter(([name]) => name.startsWith('skillwright.evals.')));
    fs.writeFileSync(path.join(state, folder, 'settings.json'), JSON.stringify(own));
  }

  // bin/code-server takes `node` from PATH and splits paths at spaces, so call the entry point.
  const node = path.join(prefix, 'bin/node');
  const base = [
    path.join(prefix, 'share/code-server/out/node/entry.js'),
    '--config',
    path.join(state, 'config.yaml'),
    '--user-data-dir',
    path.join(state, 'data'),
    '--extensions-dir',
    path.join(state, 'extensions'),
  ];
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VSCODE_|XDG_|CLAUDE_CONFIG_DIR$|PORT$)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), HOME: home, EXTENSIONS_GALLERY: '{}' };

  let server, browser;
  const close = async () => {
    await browser?.close();
    try {
      if (server) process.kill(-server.pid, 'SIGKILL');
    } catch {
      /* already gone */
    }
    fs.rmSync(state, { recursive: true, force: true, maxRetries: 5 });
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => close().finally(() => process.exit(130)));
  try {
    if (vsix) execFileSync(node, [...base, '--install-extension', vsix], { env });
    server = spawn(
      node,
      [
        ...base,
        '--bind-addr',
        '127.0.0.1:0',
        '--auth',
        'none',
        '--disable-telemetry',
        '--disable-update-check',
        '--disable-proxy',
        ...(trust ? [] : ['--disable-workspace-trust']),
      ],
      { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] },
    );
    const origin = await new Promise((resolve, reject) => {
      let log = '';
      server.stdout.on('data', (chunk) => {
        log += chunk;
        const match = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log);
        if (match) resolve(match[1]);
      });
      once(server, 'exit').then(() => reject(new Error(`code-server stopped:\n${log}`)), reject);
    });
    browser = await chromium.launch({
      executablePath: browserPath,
      handleSIGINT: false,
      handleSIGTERM: false,
      args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const remote = (file) => `vscode-remote://${new URL(origin).host}${encodeURI(path.resolve(file))}`;
    const placeOf = (folder) => {
      if (!folder) return { ew: 'true' };
      return { [folder.endsWith('.code-workspace') ? 'workspace' : 'folder']: path.resolve(folder) };
    };
    const open = (folder, payload = []) =>
      page.goto(`${origin}/?${new URLSearchParams({ ...placeOf(folder), payload: JSON.stringify(payload) })}`);
    return { page, open, remote, close };
  } catch (error) {
    await close();
    throw error;
  }
}
