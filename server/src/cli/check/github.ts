import type { CheckReport } from '../../api';
import { groupBy } from '../../base/collections';
import { printable } from '../../base/wording';
import { repositoryPath } from '../paths';
import { print, stdout } from '../terminal';
import { tallyOf } from './totals';

type Diagnostic = CheckReport['diagnostics'][number];

/** GitHub shows this many annotations of each level for one step. The others are only in the log. */
const MOST_ANNOTATIONS = 10;

const escape = (value: string, special: RegExp): string => printable(value).replace(special, encodeURIComponent);

function annotate({ file, line, column, endLine, endColumn, severity, rule, message }: Diagnostic, note = ''): void {
  const path = repositoryPath(file) ?? file;
  const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
  const properties = `file=${escape(path, /[%:,]/g)},line=${line},endLine=${endLine}${columns},title=${rule}`;
  // The log shows only the text of an annotation, so the text repeats the place.
  const text = escape(`${path}:${line}:${column}: ${note}${message}`, /%/g);
  stdout.write(`::${severity === 'info' ? 'notice' : severity} ${properties}::${text}\n`);
}

/** With `old`, the findings of `report` are the new ones. They come first, so that GitHub keeps them. */
export function printAnnotations(report: CheckReport, old?: CheckReport): void {
  for (const diagnostic of report.diagnostics) annotate(diagnostic, old && '(new) ');
  for (const diagnostic of old?.diagnostics ?? []) annotate(diagnostic);

  const all = [...report.diagnostics, ...(old?.diagnostics ?? [])];
  if (all.length === 0) return;
  print(`Total: ${tallyOf(all)}.${old ? ` New in this change: ${tallyOf(report.diagnostics) || 'none'}.` : ''}`);
  if ([...groupBy(all, ({ severity }) => severity).values()].some(({ length }) => length > MOST_ANNOTATIONS))
    print(`GitHub annotates only the first ${MOST_ANNOTATIONS} findings of each level. This log has all of them.`);
}
