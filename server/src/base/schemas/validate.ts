import type { ErrorObject, ValidateFunction } from 'ajv';
import { uniqueBy } from '../collections';
import { parseJson, type ValuePath } from '../json';
import { asList, asRecord, asString, asStrings, type Values } from '../values';
import { listOf, nearMiss } from '../wording';

/** One way in which a value departs from its schema, without ajv's wording. */
export interface Violation {
  readonly kind: 'unknown-key' | 'missing-key' | 'wrong-value';
  /** Includes the key that is unknown or missing. */
  readonly path: ValuePath;
  readonly value: unknown;
  /** What belongs here, from the schema's `expected` keyword or its `enum`. */
  readonly expected: string;
  /** The key or value that was probably meant. */
  readonly suggestion?: string;
  /** It is a number, `true` or `false` that is written as text. */
  readonly isWronglyQuoted?: boolean;
}

const pathOf = (error: ErrorObject): ValuePath =>
  error.instancePath
    .split('/')
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~')));

const TYPE_WORDS: Values = {
  string: 'text',
  object: 'a map',
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
};

function expectation(schema: Values): string {
  const choices = asList(schema.enum).map(String);
  const types = asStrings(schema.type).map((type) => asString(TYPE_WORDS[type]) ?? type);
  return asString(schema.expected) ?? (listOf(choices.length > 0 ? choices : types, 'or') || 'something else');
}

function isWronglyQuoted(value: unknown, schema: Values): boolean {
  if (typeof value !== 'string' || !/^(?:-?\d+(?:\.\d+)?|true|false)$/.test(value)) return false;
  const types = asStrings(schema.type).map((type) => (type === 'integer' ? 'number' : type));
  const unquoted = parseJson(value).value;
  return !types.includes('string') && (types.includes(typeof unquoted) || asList(schema.enum).includes(unquoted));
}

function violationOf(error: ErrorObject): Violation {
  const schema = asRecord(error.parentSchema);
  const properties = asRecord(schema.properties);
  const path = pathOf(error);
  const { additionalProperty: unknown, missingProperty: missing } = error.params as Record<string, string | undefined>;
  if (unknown !== undefined) {
    const suggestion = nearMiss(unknown, Object.keys(properties));
    return {
      kind: 'unknown-key',
      path: [...path, unknown],
      value: unknown,
      expected: listOf(Object.keys(properties)),
      suggestion,
    };
  }
  if (missing !== undefined) {
    return {
      kind: 'missing-key',
      path: [...path, missing],
      value: undefined,
      expected: expectation(asRecord(properties[missing])),
    };
  }
  const choices = asStrings(schema.enum ?? schema.examples);
  const suggestion = typeof error.data === 'string' ? nearMiss(error.data, choices) : undefined;
  return {
    kind: 'wrong-value',
    path,
    value: error.data,
    expected: expectation(schema),
    suggestion,
    isWronglyQuoted: isWronglyQuoted(error.data, schema),
  };
}

/** At most one violation for each place. */
export function violations(validate: ValidateFunction, value: unknown): Violation[] {
  if (validate(value)) return [];
  const found = (validate.errors ?? []).filter(({ keyword }) => keyword !== 'if').map(violationOf);
  return uniqueBy(found, ({ path }) => path.join('\0'));
}

export const showPath = (path: ValuePath): string =>
  path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .replace(/^\./, '');

/** A sentence that says what to change. */
export function describeViolation(violation: Violation): string {
  const { kind, path, value, expected, suggestion } = violation;
  const place = path.length > 0 ? `"${showPath(path)}"` : 'The file';
  const hint = suggestion ? ` Did you mean "${suggestion}"?` : '';
  if (kind === 'missing-key') return `${place} is missing; it must be ${expected}.`;
  if (kind === 'unknown-key') return `${place} is not a known key.${hint || ` The keys here are ${expected}.`}`;
  if (violation.isWronglyQuoted) return `${place} must not be text. Write ${String(value)} without quotes.`;
  return `${place} must be ${expected}.${hint}`;
}
