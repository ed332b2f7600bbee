import type { FileStore } from '../files/file-store';
import { lineNumberAt, type Source } from '../files/source';
import { describeViolation, violations } from '../schemas/validate';
import { evalCases } from '../schemas/validators.generated.mjs';
import type { Finding } from '../text/finding';
import type { ValuePath } from '../text/json';
import { type Span, spanAt } from '../text/span';
import { asList, asRecord, perObject, UserError, type Values } from '../text/values';
import { locateInYaml, parseYaml } from '../text/yaml';
import { importedCases } from './imported-cases';

export const CASES_VERSION = 1;

export interface Judge {
  readonly criteria: readonly string[];
  readonly examples?: readonly { readonly answer: string; readonly verdict: 'pass' | 'fail'; readonly why?: string }[];
}

/** schemas/eval-cases.schema.json describes each field. */
export interface EvalCase {
  readonly id: string;
  readonly prompt: string;
  readonly paraphrases?: readonly string[];
  readonly expect?: 'loaded' | 'not-loaded';
  readonly todo?: string;
  readonly fixtures?: readonly string[];
  readonly allow?: readonly string[];
  readonly flow?: Partial<Record<'required' | 'forbidden' | 'order' | 'commands', readonly string[]>>;
  readonly result?: Partial<Record<'contains' | 'lacks' | 'matches' | 'files', readonly string[]>> & {
    readonly reference?: string;
    readonly schema?: Values;
    readonly judge?: Judge;
  };
  readonly source?: Values;
}

export interface PlacedCase extends EvalCase {
  readonly file: string;
  readonly span: Span;
}

export const casesFileOf = ({ path }: FileStore, skillFolder: string): string =>
  path.join(skillFolder, 'evals', 'cases.yaml');

export const isCasesFile = (file: string): boolean => /[\\/]evals[\\/]cases\.yaml$/.test(file);

export const promptsOf = ({ prompt, paraphrases = [] }: EvalCase): string[] => [prompt, ...paraphrases];

export const isUnfinished = (each: EvalCase): boolean =>
  each.todo !== undefined || promptsOf(each).some((prompt) => /^\s*TODO\b/.test(prompt));

function faultsOf(cases: readonly EvalCase[]): [ValuePath, string][] {
  const ids = cases.map(({ id }) => id);
  return cases.flatMap((each, index) => {
    const faults: [ValuePath, string][] = [];
    if (ids.indexOf(each.id) < index)
      faults.push([
        ['cases', index, 'id'],
        `Another case has the id "${each.id}". Results are kept by id, so each needs its own.`,
      ]);
    for (const [at, pattern] of (each.result?.matches ?? []).entries()) {
      try {
        new RegExp(pattern);
      } catch {
        faults.push([['cases', index, 'result', 'matches', at], 'This is no valid JavaScript regular expression.']);
      }
    }
    for (const [at, path] of (each.fixtures ?? []).entries()) {
      if (/^[\\/]|^\w:|(?:^|[\\/])\.\.(?:[\\/]|$)/.test(path))
        faults.push([['cases', index, 'fixtures', at], "A fixture must lie inside the skill's evals folder."]);
    }
    return faults;
  });
}

/** With any error there are no cases, so that nothing runs on half a file. */
export const readCases = perObject((source: Source): { cases: PlacedCase[]; findings: Finding[] } => {
  const { file, text, failure, encoding } = source;
  const invalid = (span: Span, message: string): Finding => ({ rule: 'invalid-eval-case', file, span, message });
  if (failure === 'missing' || (!failure && !text.trim())) return { cases: [], findings: [] };
  if (failure || encoding !== 'utf-8')
    return {
      cases: [],
      findings: [
        invalid(
          spanAt(0, 0),
          failure ? 'This file is too large, or cannot be read.' : 'This file is not UTF-8. Save it as UTF-8.',
        ),
      ],
    };
  const { document, value, error } = parseYaml(text, { uniqueKeys: true });
  if (error)
    return {
      cases: [],
      findings: [invalid(error.span, `No case can run, because the YAML is invalid: ${error.message}.`)],
    };

  const locate = (path: ValuePath, part: 'key' | 'value' = 'value'): Span =>
    locateInYaml(document!, path, part) ?? spanAt(0, 0);
  const wrong = violations(evalCases, value).map((each) =>
    invalid(locate(each.path, each.kind === 'unknown-key' ? 'key' : 'value'), describeViolation(each)),
  );
  const written = wrong.length > 0 ? [] : (asList(asRecord(value).cases) as EvalCase[]);
  const errors = [...wrong, ...faultsOf(written).map(([path, message]) => invalid(locate(path), message))];
  if (errors.length > 0) return { cases: [], findings: errors };
  const cases = written.map((each, index) => ({ ...each, file, span: locate(['cases', index, 'id']) }));
  const message =
    'This case is unfinished, so it is not run and never counts as passed. Complete it and remove its TODO.';
  return {
    cases,
    findings: cases.filter(isUnfinished).map(({ span }) => ({ rule: 'unfinished-eval-case', file, span, message })),
  };
});

/** The cases of `cases.yaml` alone. */
export function ownCases(files: FileStore, skillFolder: string): PlacedCase[] {
  const source = files.source(casesFileOf(files, skillFolder));
  const { cases, findings } = readCases(source);
  const error = findings.find(({ rule }) => rule === 'invalid-eval-case');
  if (error) throw new UserError(`${error.file}:${lineNumberAt(source, error.span.start)}: ${error.message}`);
  return cases;
}

export const casesOf = (files: FileStore, skillFolder: string): PlacedCase[] => [
  ...ownCases(files, skillFolder),
  ...importedCases(files, skillFolder),
];
