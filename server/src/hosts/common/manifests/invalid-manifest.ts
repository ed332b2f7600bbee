import { groupBy, unique } from '../../../base/collections';
import { describeViolation, type Violation, violations } from '../../../base/schemas/validate';
import { asRecord, asString } from '../../../base/values';
import { quoted, sameProblemIn } from '../../../base/wording';
import type { Manifest } from '../../../components/manifests';
import { entriesOf } from '../../../components/plugins';
import { defineRule } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { itemsOf, type JsonPart, partOf, spanOfPart, wholeOf } from '../../../platform/json-file';
import { isSuppliedLater } from '../../../references/supplied-files';
import type { FileFormat } from './formats';
import { misspelledKeys, reportMisspelledKey } from './misspelled-keys';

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

/** What is lost with the path under each key. */
const LOST_WITH_PATH: Partial<Record<string, string>> = {
  source: 'cannot install this plugin',
  logo: 'cannot show the logo',
  composerIcon: 'cannot show the icon',
  screenshots: 'cannot show this screenshot',
  contextFileName: 'gets no context from it',
  mcpServers: 'loads no MCP servers from it',
};

function describeMissingPath({ at, value }: JsonPart, { reader }: FileFormat): string {
  const key = at.findLast((step) => typeof step === 'string')!;
  const effect = LOST_WITH_PATH[key] ?? `loads no ${key} from it`;
  return `${quoted(String(value))} does not exist, so ${reader} ${effect}. Correct or remove the path.`;
}

/** What follows from a violation that does not stop the install. */
function effectOf({ path }: Violation, { manifest, format, files }: ManifestContext): string {
  const { reader, onWrongSkills } = format;
  if (path[0] !== 'skills' || !onWrongSkills) return 'The plugin still installs.';
  if (onWrongSkills === 'installs-none') return `${reader} installs the plugin without its skills.`;
  return files.kind(files.path.join(manifest.root, 'skills')) === 'folder'
    ? `${reader} ignores all of "skills", and loads only what is in skills/.`
    : `${reader} installs the plugin without its skills, because it ignores all of "skills" and there is no skills/ folder.`;
}

const vitalKeysOf = ({ pathKeys = [], otherVitalKeys = [] }: FileFormat): string[] =>
  unique([...otherVitalKeys, ...pathKeys.map((key) => key.split('.')[0]!)]);

export const invalidManifest = defineRule<ManifestContext>({
  id: 'invalid-manifest',
  severity: 'error',
  why:
    'A manifest or marketplace file for Codex, Copilot CLI, Gemini CLI, Cursor or the Agent Plugins format has ' +
    'invalid JSON, a wrong value or misspelled key, or names a missing file.',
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
      const effect = isFatal ? `${refusal}.` : effectOf(violation, context);
      report(span, `${describeViolation(violation)} ${effect}${sameProblemIn(same, 'value')}`, {
        severity: isFatal ? 'error' : ifHarmless,
      });
    }
    for (const each of misspelledKeys(json, vitalKeysOf(format)))
      reportMisspelledKey(json, each, format.reader, report);
    const missing = missingPaths(context);
    if (missing[0])
      report(spanOfPart(missing[0]), describeMissingPath(missing[0], format) + sameProblemIn(missing, 'path'), {
        severity: 'warning',
      });
  },
});
