import { groupBy } from '../../../base/collections';
import { replace } from '../../../base/span';
import { quoted, sameProblemIn } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { spanOfPart } from '../../../platform/json-file';
import type { SetupContext } from './context';

export const ineffectiveEntry = defineRule<SetupContext>({
  id: 'ineffective-entry',
  severity: 'warning',
  target: 'claude-code',
  why:
    'If two marketplace entries have the same name, only the first can be installed. The `version` in ' +
    "`plugin.json` overrides the entry's, so raising only the entry's version gives users no update.",
  check({ problems, report }) {
    for (const { part } of problems.filter((problem) => problem.kind === 'duplicate-entry'))
      report(
        spanOfPart(part),
        'An earlier entry has the same name, so Claude Code cannot install this plugin. Rename or remove one of them.',
      );

    // An entry that lags behind does no harm. One that was raised alone updates nobody.
    const byDirection = groupBy(
      problems.filter((problem) => problem.kind === 'versions-apart'),
      ({ part, plugin }) => String(part.value).localeCompare(plugin.version!, 'en', { numeric: true }) < 0,
    );
    for (const [isBehind, same] of byDirection) {
      const { part, plugin } = same[0]!;
      const edits = same.map((each) => replace(spanOfPart(each.part), JSON.stringify(each.plugin.version)));
      report(
        spanOfPart(part),
        `The entry's version is ignored, because plugin.json sets ${quoted(plugin.version!)}. Keep the version ` +
          `in only one of the two files.${sameProblemIn(same, 'version')}`,
        {
          severity: isBehind ? 'info' : undefined,
          fixes: [
            { title: same.length > 1 ? 'Use the versions in plugin.json' : `Change to "${plugin.version}"`, edits },
          ],
          related: same.map((each) => ({ file: each.plugin.manifestFile!, message: 'The version that is used' })),
        },
      );
    }
  },
});
