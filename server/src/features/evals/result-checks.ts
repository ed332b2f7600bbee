import { messageOf, UserError } from '../../base/errors';
import { matchesGlob } from '../../base/glob';
import { parseJson } from '../../base/json';
import type { Values } from '../../base/values';
import { quoted } from '../../base/wording';
import type { EvalCase } from '../../cases/case';

export interface Check {
  readonly criterion: string;
  /** Undefined where it could not be told. */
  readonly passed?: boolean;
  readonly evidence?: string;
}

async function schemaCheck(schema: Values, answer: string): Promise<Omit<Check, 'criterion'>> {
  const { value, error } = parseJson(/```(?:json)?\s*\n([^]*?)```/.exec(answer)?.[1] ?? answer);
  if (error) return { passed: false, evidence: 'The answer is not JSON.' };
  const { default: Ajv } = await import('ajv');
  const ajv = new Ajv({ strict: false, logger: false, validateSchema: false });
  try {
    return ajv.validate(schema, value)
      ? { passed: true }
      : { passed: false, evidence: ajv.errorsText(ajv.errors, { dataVar: 'answer' }) };
  } catch (thrown) {
    throw new UserError(`A case's "schema" is not a valid JSON schema: ${messageOf(thrown)}`);
  }
}

/** The checks that need no model. `madeFiles` is known only for runs of our own. */
export async function resultChecks(
  { result = {} }: EvalCase,
  answer: string | null,
  madeFiles?: readonly string[],
): Promise<Check[]> {
  const onAnswer = (criterion: string, test: (text: string) => boolean): Check => ({
    criterion,
    passed: answer === null ? undefined : test(answer),
  });
  const plain = (text: string): string => text.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
  return [
    ...(result.contains ?? []).map((part) =>
      onAnswer(`The answer contains ${quoted(part)}`, (text) => plain(text).includes(plain(part))),
    ),
    ...(result.lacks ?? []).map((part) =>
      onAnswer(`The answer lacks ${quoted(part)}`, (text) => !plain(text).includes(plain(part))),
    ),
    ...(result.matches ?? []).map((pattern) =>
      onAnswer(`The answer matches /${pattern}/`, (text) => new RegExp(pattern, 'm').test(text)),
    ),
    ...(result.reference === undefined
      ? []
      : [onAnswer('The answer equals the reference', (text) => plain(text) === plain(result.reference!))]),
    ...(result.schema
      ? [
          {
            criterion: 'The answer fits the JSON schema',
            ...(answer === null ? {} : await schemaCheck(result.schema, answer)),
          },
        ]
      : []),
    ...(result.files ?? []).map((glob) => ({
      criterion: `A file ${glob} is made`,
      passed: madeFiles?.some((file) => matchesGlob(file, [glob])),
    })),
  ];
}
