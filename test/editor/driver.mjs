// Drives the packaged extension in code-server as a user would.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { startWorkbench } from './code-server.mjs';

export async function drive({ home, workspace, file, ...options }, tour) {
  const vsix = path.resolve(`skillwright-${JSON.parse(readFileSync('package.json', 'utf8')).version}.vsix`);
  const { page, open, remote, close } = await startWorkbench({ home, vsix, ...options });
  page.setDefaultTimeout(60_000);
  const input = page.locator('.quick-input-box input');
  const choose = (text, timeout) =>
    page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click({ timeout });
  // The palette closes when a view that is still opening takes the focus.
  const quickOpen = async (text, label, triesLeft = 5) => {
    try {
      await page.keyboard.press('F1');
      await input.fill(text, { timeout: 5000 });
      await choose(label, 10_000);
    } catch (error) {
      if (triesLeft === 1) throw error;
      await quickOpen(text, label, triesLeft - 1);
    }
  };
  // VS Code replaces its code lenses whenever the editor gains the focus, and a click on an old one does nothing.
  const clickLens = async (lens, outcome) => {
    for (let tries = 0; tries < 8 && !(await outcome.isVisible()); tries++) {
      await lens.click();
      await outcome.waitFor({ timeout: 3000 }).catch(() => undefined);
    }
    await outcome.waitFor();
  };
  /** Opens a folder or a workspace file, or without either an empty window. */
  const openWindow = (place, shown) => open(place, shown ? [['openFile', remote(shown)]] : []);
  try {
    if (workspace) await openWindow(workspace, file && path.join(workspace, file));
    await tour({
      openWindow,
      page,
      input,
      choose,
      clickLens,
      palette: (title) => quickOpen(`>${title}`, title),
      openFile: (name) => quickOpen(path.resolve(workspace ?? '', name), path.basename(name)),
      showTree: () => page.locator('.activitybar a[aria-label^="Skillwright"]').click({ force: true }),
      row: (text) => page.locator('.sidebar').getByRole('treeitem').filter({ hasText: text }).first(),
      preview: page.locator('.monaco-editor[data-uri^="skillwright-preview:"]'),
    });
  } catch (error) {
    await page.screenshot({ path: 'out/failure.png' });
    throw error;
  } finally {
    await close();
  }
}

const MOST_TRIES = 3;

/** A key press can reach the workbench before it is ready, so a failed attempt is printed and made again. */
export async function withRetries(titleOfAttempt, attempt) {
  const failures = [];
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      const title = titleOfAttempt();
      failures.push(title);
      if (failures.filter((each) => each === title).length === MOST_TRIES) throw error;
      console.warn(`Trying again: ${title}\n${error.stack}`);
    }
  }
}
