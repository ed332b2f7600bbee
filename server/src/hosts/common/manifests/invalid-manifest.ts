import { groupBy } from '../../../base/collections';
import { describeViolation, violations } from '../../../base/schemas/validate';
import { asRecord, asString } from '../../../base/values';
import { quoted, sameProblemIn } from '../../../base/wording';
import type { Manifest } from '../../../components/manifests';
import { entriesOf } from '../../../components/plugins';
import { defineRule } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { itemsOf, type JsonPart, partOf, spanOfPart, wholeOf } from '../../../platform/json-file';
import { isSuppliedLater } from '../../../references/supplied-files';
import type { FileFormat } from './formats';

export interface ManifestContext {
  readonly manifest: Manifest;
  readonly format: FileFormat;
  readonly files: FileStore;
}

/** An address, a pattern or a path with a variable cannot be looked up. */
const isPlainPath = (value: unknown): value is string => typeof value === 'string' && !/[:*$]/.test(value);

/** The paths that lead nowhere. A marketplace's sources may count from its `pluginRoot`. */
function missingPaths({ manifest: { json, root }, format, files }: ManifestContext): JsonPart[] {
  const paths = (format.pathKeys ?? []).flatMap((key) => itemsOf(key.split('.').reduce(partOf, wholeOf(json))));
  const sources = format.checksSources ? entriesOf(json).map((entry) => partOf(entry, 'source')) : [];
  const bases = [root, files.path.resolve(root, asString(asRecord(json.values.metadata).pluginRoot) ?? '')];
  const isMissing = (file: string): boolean => !files.kind(file) && !isSuppliedLater(files, json, file);
  return [...paths, ...sources].filter(
    ({ value }) => isPlainPath(value) && bases.every((base) => isMissing(files.path.resolve(base, value))),
  );
}

export const invalidManifest = defineRule<ManifestContext>({
  id: 'invalid-manifest',
  severity: 'error',
  why:
    'A manifest or marketplace file for Codex, Copilot CLI, Gemini CLI, Cursor or the Agent Plugins format has ' +
    'invalid JSON, does not match its schema, or names a missing file.',
  check(context) {
    const { manifest, format, report } = context;
    const { json } = manifest;
    const refusal = `${format.reader} refuses this ${manifest.kind}`;
    if (json.error) {
      const effect = format.skipsInvalidJson ? `${format.reader} ignores everything that it declares` : refusal;
      return report(json.error.span, `The file is not valid JSON: ${json.error.reason}. ${effect}.`);
    }
    // A marketplace's entries are often generated, and then all have the same mistake.
    const alike = groupBy(format.schema ? violations(format.schema, json.value) : [], ({ kind, path }) =>
      [kind, ...path.filter((step) => typeof step === 'string')].join(' '),
    );
    for (const same of alike.values()) {
      const violation = same[0]!;
      const span = json.locate(violation.path, violation.kind === 'unknown-key' ? 'key' : 'value');
      const isFatal = format.isFatal?.(violation);
      const ifHarmless = violation.kind === 'unknown-key' ? 'info' : 'warning';
      const effect = isFatal ? `${refusal}.` : 'The plugin still installs.';
      report(span, `${describeViolation(violation)} ${effect}${sameProblemIn(same, 'value')}`, {
        severity: isFatal ? 'error' : ifHarmless,
      });
    }
    const missing = missingPaths(context);
    if (missing[0])
      report(
        spanOfPart(missing[0]),
        `${quoted(String(missing[0].value))} does not exist, so ${format.reader} cannot load it. Correct or remove the path.${sameProblemIn(missing, 'path')}`,
        { severity: 'warning' },
      );
  },
});
