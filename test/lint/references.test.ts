import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { applyEdits } from '../../server/src/base/span';
import { filesToCheck } from '../../server/src/workspace/file-kinds';
import { isAffectedBy } from '../../server/src/workspace/watching';
import { viewOf, skillText } from '../support/memory';

const FILE = '/p/skills/billing/SKILL.md';
const HOOKS = '/p/hooks/hooks.json';
const PLUGIN = {
  '/p/.claude-plugin/plugin.json': '{ "name": "shop" }',
  '/p/skills/billing/scripts/sum.py': '',
  '/p/scripts/greet.sh': '',
  '/p/skills/stock/SKILL.md': skillText('description: Counts the warehouse. Use when a shelf is empty.'),
  [FILE]: skillText(),
};
const hooks = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });

function warningsIn(contents) {
  const view = viewOf(contents);
  return filesToCheck(view.project, ['/p'])
    .flatMap((file) => findingsOf(view.project, file))
    .filter(({ severity }) => severity !== 'info');
}

describe('references', () => {
  it.each([
    [
      'unset-variable',
      FILE,
      skillText('', 'Run `python {baseDir}/scripts/sum.py`.\nThen `python {baseDir}/scripts/sum.py -v`.'),
      'python ${CLAUDE_SKILL_DIR}/scripts/sum.py -v',
    ],
    [
      'local-path',
      FILE,
      skillText('', 'Run `python ~/.claude/skills/billing/scripts/sum.py`.'),
      '${CLAUDE_SKILL_DIR}/scripts/sum.py',
    ],
    ['broken-link', FILE, skillText('', 'Run [it](script/sum.py).'), '(scripts/sum.py)'],
    ['unknown-skill', FILE, skillText('', 'Then use the `shop:stok` skill.'), 'shop:stock'],
    [
      'accidental-argument',
      FILE,
      skillText('', 'For $ARGUMENTS, run `SELECT a FROM b WHERE c = $1 AND d = $2`.'),
      '\\$1 AND d = \\$2',
    ],
    ['wrong-folder', HOOKS, hooks('sh ./scripts/greet.sh'), '${CLAUDE_PLUGIN_ROOT}'],
  ])('%s is one warning, which its fix removes', (rule, file, text, wanted) => {
    const found = warningsIn({ ...PLUGIN, [file]: text });
    expect(found.map((each) => each.rule)).toEqual([rule]);
    const fixed = applyEdits(text, found[0].fixes[0].edits);
    expect(fixed).toContain(wanted);
    expect(warningsIn({ ...PLUGIN, [file]: fixed })).toEqual([]);
  });

  it("watches all of a plugin's files, and not the build beside it", () => {
    const view = viewOf({ '/p/shop/.claude-plugin/plugin.json': '{ "name": "shop" }' });
    expect(isAffectedBy(view.project, '/p/shop/scripts/greet.sh', false)).toBe(true);
    expect(isAffectedBy(view.project, '/p/build/out.js', false)).toBe(false);
  });
});
