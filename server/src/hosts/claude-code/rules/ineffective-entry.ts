import { quoted } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { spanOfPart } from '../../../platform/json-file';
import { changeTo } from './broken-plugin';
import type { SetupContext } from './context';

export const ineffectiveEntry = defineRule<SetupContext>({
  id: 'ineffective-entry',
  severity: 'warning',
  target: 'claude-code',
  why: "Of two marketplace entries with one name, only the first is installed. The `version` in `plugin.json` beats the entry's, so raising the entry's alone updates nobody.",
  check({ problems, report }) {
    for (const { part } of problems.filter((problem) => problem.kind === 'duplicate-entry'))
      report(
        spanOfPart(part),
        'Nobody can install this plugin: an entry above has the same name. Rename or remove one of the two.',
      );

    for (const { part, plugin } of problems.filter((problem) => problem.kind === 'versions-apart')) {
      const span = spanOfPart(part);
      // An entry that lags behind does no harm. One that was raised alone updates nobody.
      const isBehind = String(part.value).localeCompare(plugin.version!, 'en', { numeric: true }) < 0;
      report(
        span,
        `This version is ignored: plugin.json says ${quoted(plugin.version!)}, and wins. Keep the version in one of the two.`,
        {
          severity: isBehind ? 'info' : undefined,
          fixes: changeTo(span, plugin.version!, { likely: false }),
          related: [{ file: plugin.manifestFile!, message: 'The version that counts' }],
        },
      );
    }
  },
});
