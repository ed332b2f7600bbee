// Installs the .vsix and uses the three main features, in an untrusted workspace.
import { exampleWorkspace } from '../support/workspace.mjs';
import { drive, withRetries } from './driver.mjs';

async function tour() {
  const { workspace, home, remove } = exampleWorkspace();
  try {
    await drive(
      { home, workspace, file: '.claude/skills/schreibstil/SKILL.md', trust: true },
      async ({ page, input, palette, showTree, row, preview, clickLens }) => {
        await page.locator('.monaco-editor .squiggly-warning').first().waitFor();
        await page.locator('.statusbar', { hasText: 'on invocation' }).waitFor();
        await showTree();
        await row('hides project').waitFor();
        await palette('Preview assembled prompt');
        await preview.getByText('the personal skill runs instead').waitFor();
        await clickLens(preview.getByText(/Arguments…/), page.locator('.quick-input-title', { hasText: 'Arguments' }));
        await input.fill('blog');
        await input.press('Enter');
        await preview.getByText(/ARGUMENTS:\sblog/).waitFor();
        await palette('Focus on Problems View');
        await page
          .locator('.markers-panel .monaco-list-row', { hasText: 'vague-description' })
          .first()
          .waitFor({ state: 'attached' });

        await page
          .locator('.monaco-editor[data-uri$="/SKILL.md"] .view-line', { hasText: /^name:/ })
          .first()
          .click();
        await page.keyboard.press('End');
        await page.keyboard.type('\nef', { delay: 200 });
        for (const label of ['effort', 'xhigh']) {
          await page.locator('.suggest-widget.visible .monaco-list-row', { hasText: label }).first().waitFor();
          await page.keyboard.press('Enter');
        }
      },
    );
    console.log('The packaged extension shows diagnostics, the tree, the preview and completion.');
  } finally {
    remove();
  }
}

await withRetries(() => 'the tour', tour);
