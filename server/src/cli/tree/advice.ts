import { formatNumber, printable } from '../../base/wording';
import type { BudgetAdvice } from '../../protocol/budget-advice';
import { adviceTitle, EACH_PLUGIN_FITS, remedyText } from '../../protocol/remedies';
import { colour, print, wrap } from '../terminal';

const NAMED_ITEMS = 4;

export function printAdvice(advice: BudgetAdvice): void {
  if (advice.remedies.length === 0) return;
  print(`\n${colour.bold(adviceTitle(advice))}`);
  if (advice.eachPluginFits) print(wrap(EACH_PLUGIN_FITS, '  '));
  for (const remedy of advice.remedies) {
    const { title, outcome, detail, items } = remedyText(remedy, advice);
    print(wrap(printable(`${title} ${outcome}`), '  '));
    print(colour.dim(wrap(detail, '    ')));
    const named = items.length > NAMED_ITEMS ? items.slice(0, NAMED_ITEMS - 1) : items;
    for (const { name, note } of named) print(`    - ${printable(name)} ${colour.dim(printable(`(${note})`))}`);
    if (named.length < items.length) print(colour.dim(`    - ${formatNumber(items.length - named.length)} more`));
  }
  print(colour.dim('  --format json lists every skill.'));
}
