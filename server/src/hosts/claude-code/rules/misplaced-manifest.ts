import { spanAt } from '../../../base/span';
import { defineRule } from '../../../lint/rule';
import type { SetupContext } from './context';

export const misplacedManifest = defineRule<SetupContext>({
  id: 'misplaced-manifest',
  severity: 'warning',
  target: 'claude-code',
  why:
    "Claude Code ignores a plugin's manifest, hooks and other files if they are in the wrong folder or have the " +
    'wrong letter case.',
  check({ problems, files, report }) {
    for (const { from, to, root } of problems.filter((problem) => problem.kind === 'misplaced-part')) {
      const move = { from: files.path.join(root, from), to: files.path.join(root, to) };
      const where = from.toLowerCase() === to ? ' on Linux' : '';
      const fixes = files.kind(move.to) && !where ? [] : [{ title: `Move to ${to}`, move }];
      report(
        spanAt(0, 0),
        `Claude Code does not find ${from}${where}: it looks for ${to} in the plugin. Move it there.`,
        { fixes },
      );
    }
    for (const { json, wanted } of problems.filter((problem) => problem.kind === 'misplaced-manifest')) {
      report(
        json.locate(['name'], 'key'),
        "Claude Code ignores a plugin.json at the plugin's root. Nothing that it declares takes effect. Move the " +
          'file to .claude-plugin/plugin.json.',
        { fixes: [{ title: 'Move to .claude-plugin/plugin.json', move: { from: json.file, to: wanted } }] },
      );
    }
  },
});
