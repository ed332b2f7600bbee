import type { Locate } from '../base/json';
import { perObject } from '../base/memo';
import { type Violation, violations } from '../base/schemas/validate';
import { evalCases } from '../base/schemas/validators.generated.mjs';
import { spanAt } from '../base/span';
import { asList, asRecord } from '../base/values';
import { locateInYaml, parseYaml, type YamlError } from '../base/yaml';
import type { FileStore } from '../platform/file-store';
import type { Source } from '../platform/source';
import type { EvalCase, PlacedCase } from './case';

export const CASES_VERSION = 1;

export const casesFileOf = ({ path }: FileStore, skillFolder: string): string =>
  path.join(skillFolder, 'evals', 'cases.yaml');

export const isCasesFile = (file: string): boolean => /[\\/]evals[\\/]cases\.yaml$/.test(file);

/** Whether a path in a skill's folder, written with `/`, belongs to the skill's evals. */
export const isEvalData = (name: string): boolean => /^(?:evals(?:\/|$)|eval_queries\.json$)/.test(name);

export interface CasesFile {
  readonly source: Source;
  readonly yamlError?: YamlError;
  readonly violations: readonly Violation[];
  /** Empty unless the file fits its schema. */
  readonly cases: readonly PlacedCase[];
  readonly locate: Locate;
}

/** Mistakes from saving or pasting, which the messages of the parser and of the schema do not name. */
const HIDDEN_CAUSES: readonly (readonly [RegExp, string])[] = [
  [/\r(?!\n)/, 'its lines end in CR alone. Save it with LF or CRLF line ends'],
  [/^```/m, 'the Markdown code fence must be removed'],
  [/\u00a0(?<=^[ -]*(?:\w+:)?\u00a0)/m, 'it has a non-breaking space. Replace it with a normal space'],
];

function hiddenCauseIn(text: string): YamlError | undefined {
  for (const [pattern, message] of HIDDEN_CAUSES) {
    const match = pattern.exec(text);
    if (match) return { span: spanAt(match.index, match[0].length), code: 'UNEXPECTED_TOKEN', message };
  }
  return undefined;
}

export const readCasesFile = perObject((source: Source): CasesFile => {
  const { file, text, encoding } = source;
  const empty = { source, violations: [], cases: [], locate: () => spanAt(0, 0) };
  if (encoding !== 'utf-8' || !text.trim()) return empty;
  const { document, value, error } = parseYaml(text, { uniqueKeys: true });
  const wrong = error ? [] : violations(evalCases, value);
  const yamlError = error || wrong.length > 0 ? (hiddenCauseIn(text) ?? error) : undefined;
  if (yamlError) return { ...empty, yamlError };

  const locate: Locate = (path, part = 'value') => locateInYaml(document!, path, part) ?? spanAt(0, 0);
  const written = wrong.length > 0 ? [] : (asList(asRecord(value).cases) as EvalCase[]);
  const cases = written.map((each, index) => ({ ...each, file, span: locate(['cases', index, 'id']) }));
  return { source, violations: wrong, cases, locate };
});
