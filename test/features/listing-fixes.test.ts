import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { changesOf } from '../../server/src/features/editing/workspace-edit';
import { findingsOf } from '../../server/src/workspace/findings';
import { projectOf } from '../support/memory';

const MARKETPLACE = '/p/.claude-plugin/marketplace.json';
const skill = (name) =>
  `---\nname: ${name}\ndescription: Handles ${name}. Use when asked about ${name}.\n---\nDo it.\n`;
const json = (value) => JSON.stringify(value, null, 2);
const marketplace = (...plugins) => json({ name: 'acme', owner: { name: 'Acme' }, plugins });

describe('the fix for a skill that nothing lists', () => {
  it.each([
    [
      "extends an entry's list",
      MARKETPLACE,
      { [MARKETPLACE]: marketplace({ name: 'shop', source: './', skills: ['./skills/billing'] }) },
      ['skills/billing', 'skills/stock'],
    ],
    [
      'keeps the usual folder in a new list',
      MARKETPLACE,
      { [MARKETPLACE]: marketplace({ name: 'shop', source: './' }) },
      ['skills/billing', 'extras/stock'],
    ],
    [
      "adds a list to the plugin's manifest",
      MARKETPLACE,
      {
        [MARKETPLACE]: marketplace({ name: 'shop', source: './shop' }),
        '/p/shop/.claude-plugin/plugin.json': json({ name: 'shop' }),
      },
      ['shop/skills/billing', 'shop/extras/stock'],
    ],
    [
      'adds an entry for a forgotten plugin',
      MARKETPLACE,
      { [MARKETPLACE]: marketplace({ name: 'shop', source: './plugins/shop' }) },
      ['plugins/shop/skills/billing', 'plugins/store/skills/stock'],
    ],
    [
      'adds an entry for a skill outside all plugins',
      MARKETPLACE,
      { [MARKETPLACE]: marketplace({ name: 'shop', source: './shop' }) },
      ['shop/skills/billing', 'skills/stock'],
    ],
    [
      "extends the path in Codex's manifest",
      '/p/.codex-plugin/plugin.json',
      {
        '/p/.agents/plugins/marketplace.json': marketplace({ name: 'shop', source: './' }),
        '/p/.codex-plugin/plugin.json': json({ name: 'shop', skills: './skills/billing' }),
      },
      ['skills/billing', 'skills/stock'],
    ],
    [
      "adds an entry to Codex's marketplace",
      '/p/.agents/plugins/marketplace.json',
      {
        '/p/.agents/plugins/marketplace.json': json({
          name: 'acme',
          plugins: [{ name: 'shop', source: { source: 'local', path: './shop' } }],
        }),
        '/p/shop/.codex-plugin/plugin.json': json({ name: 'shop' }),
        '/p/store/.codex-plugin/plugin.json': json({ name: 'store' }),
      },
      ['shop/skills/billing', 'store/skills/stock'],
    ],
  ])('%s', (_name, file, manifests, folders) => {
    const contents = { ...manifests };
    for (const folder of folders) contents[`/p/${folder}/SKILL.md`] = skill(folder.split('/').at(-1));
    const before = projectOf(contents);
    const [fix] = findingsOf(before, file).flatMap(({ fixes }) => fixes ?? []);
    for (const change of changesOf(before.files, file, fix))
      contents[change.file] = applyEdits(contents[change.file], change.edits);

    const after = projectOf(contents);
    const installed = after.installationBy(after.targets.agents[0].route).skills;
    expect(installed.map((each) => each.file).sort()).toEqual(folders.map((folder) => `/p/${folder}/SKILL.md`).sort());
    expect(findingsOf(after, file)).toEqual([]);
  });
});
