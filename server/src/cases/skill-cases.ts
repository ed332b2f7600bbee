import { UserError } from '../base/errors';
import { spanAt } from '../base/span';
import { asList, asRecord, asString, asStrings, type Values } from '../base/values';
import type { FileStore } from '../platform/file-store';
import { readJsonFile } from '../platform/json-file';
import { lineNumberAt } from '../platform/source';
import type { EvalCase, PlacedCase } from './case';
import { casesFileOf, readCasesFile } from './cases-file';
import { errorsInCases } from './rules';

/** An entry of skill-creator's or agentskills.io's `evals.json`. Its checks are sentences, so a judge grades them. */
function fromEval(
  { id, prompt, files, expectations, assertions, expected_output: outcome }: Values,
  index: number,
  fixtureOf: (written: string) => string,
): EvalCase {
  const sentences = asList(expectations ?? assertions).flatMap((each) =>
    asStrings(asRecord(each).text ?? asRecord(each).description ?? each),
  );
  const criteria = sentences.length > 0 ? sentences : asStrings(outcome);
  const name = typeof id === 'number' || typeof id === 'string' ? id : index + 1;
  return {
    id: `evals-${name}`,
    prompt: String(prompt),
    fixtures: asStrings(files).map(fixtureOf),
    result: criteria.length > 0 ? { judge: { criteria } } : undefined,
  };
}

/** Cases in the formats that authors already have. They run as they are, and are never written to. */
function importedCases(files: FileStore, skillFolder: string): PlacedCase[] {
  const { path } = files;
  const evals = path.join(skillFolder, 'evals');
  // The format counts a fixture from the skill's folder, but authors also count from the file that names it.
  const fixtureOf = (written: string): string =>
    !files.kind(path.join(skillFolder, written)) && files.kind(path.join(evals, written)) ? written : `../${written}`;
  const candidates = [
    path.join(skillFolder, 'eval_queries.json'),
    ...files
      .list(evals)
      .filter(({ name }) => name.endsWith('.json'))
      .map(({ name }) => path.join(evals, name))
      .sort(),
  ];
  return candidates.flatMap((file) => {
    const json = readJsonFile(files, file, { acceptsUtf16: true });
    if (json?.error && /eval|trigger/.test(path.basename(file)))
      throw new UserError(`${file} cannot be read: ${json.error.reason}.`);
    return asList(json?.values.evals ?? json?.value)
      .map(asRecord)
      .flatMap((entry, index): PlacedCase[] => {
        const place = { file, span: spanAt(0, 0) };
        const expect = entry.should_trigger === false ? 'not-loaded' : 'loaded';
        if (asString(entry.prompt)) return [{ ...fromEval(entry, index, fixtureOf), expect, ...place }];
        const prompt = 'should_trigger' in entry && asString(entry.query);
        return prompt ? [{ id: `${path.basename(file, '.json')}-${index + 1}`, prompt, expect, ...place }] : [];
      });
  });
}

/** The cases of `cases.yaml` alone. */
export function ownCases(files: FileStore, skillFolder: string): PlacedCase[] {
  const source = files.source(casesFileOf(files, skillFolder));
  const [error] = errorsInCases(source);
  if (error) throw new UserError(`${error.file}:${lineNumberAt(source, error.span.start)}: ${error.message}`);
  return [...readCasesFile(source).cases];
}

export const casesOf = (files: FileStore, skillFolder: string): PlacedCase[] => [
  ...ownCases(files, skillFolder),
  ...importedCases(files, skillFolder),
];
