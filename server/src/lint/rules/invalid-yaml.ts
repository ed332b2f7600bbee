import { lineAt, LineIndex } from '../../base/lines';
import { slice, type Span, spanOfMatch } from '../../base/span';
import { quoted } from '../../base/wording';
import type { Frontmatter } from '../../skill/frontmatter';
import { descriptionWithExamples, isValidYaml, repairYaml } from '../../skill/yaml-repair';
import { explanationOf, type FrontmatterContext } from '../context';
import { defineRule } from '../rule';
import { isCutShort } from '../spans';

/** Patterns for the text of an invalid field, each with the mistake that it finds. The first match wins. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^[\w-]+：/m, 'A full-width colon (：) does not end a key. Use ": ".'],
  [/^[\w-]+:\u00a0/m, 'The space after the colon is a no-break space. Use a normal space.'],
  [/^[\w-]+:[^\s/]/m, 'A space must follow the colon of a key.'],
  [/^---\S/m, 'The closing --- must be on a line of its own.'],
  [/^\t/m, 'YAML is indented with spaces, not tabs.'],
  [/^<!--/m, 'YAML has no HTML comments. Move the comment below the frontmatter, or start it with #.'],
  [
    /^[\w-]+:\s+"(?:[^"\\\n]|\\.)*\n(?:\r?\n)*\S/,
    'The quote is not closed on this line. Close it, or indent the lines that continue the value.',
  ],
  [/\n\r?\n(?:# .*\s+)?[^\s#][^:\n]*$/m, 'This line looks like body text. Check that the closing --- is not missing.'],
  [/^[\w-]+:\s+"[^"]*$/, 'The closing quote is missing.'],
  [/^[\w-]+:\s+"[^"]*\\[^"\\nt]/, 'Inside double quotes, a backslash must be written twice.'],
  [/^[\w-]+:\s+'.*\w'\w/s, 'An apostrophe ends a value in single quotes. Use double quotes.'],
  [/^[\w-]+:\s+["'].*["']/s, 'A quote ends the value early. Quote the whole value and escape the inner quotes.'],
  [/^[\w-]+: +[|>][+-]?\s*\n(?:.*\n)*?\S/, 'Each line of the text below | or > must be indented.'],
  [
    /^[\w-]+:\s+(?:- )?[[{*&!|>%@`]/,
    'The first character of the value has a special meaning in YAML. Quote the value.',
  ],
  [/^[\w-]+:.*?\S:(?:\s|$)/s, 'A colon followed by a space or a line end starts a new key. Quote the value.'],
  [/\n\S/, 'A value that continues on the next line must be indented there.'],
];

/** In a field that holds a map or a list of maps, the first `key: value` line that is invalid by itself. */
function invalidPairIn(text: string, field: Span): (Span & { text: string }) | undefined {
  const written = slice(text, field);
  if (!/^[\w-]+:\s*\n\s*(?:- )?[\w-]+:\s/.test(written)) return undefined;
  const pair = [...written.matchAll(/(?<=^ *(?: |- ))[\w-]+: .*/gm)].find(([line]) => !isValidYaml(line));
  return pair && { ...spanOfMatch(pair, field.start), text: pair[0] };
}

function diagnose(text: string, frontmatter: Frontmatter, usualKeys: readonly string[]): { span: Span; cause: string } {
  const { error, yaml } = frontmatter;
  if (error?.code === 'LIMIT')
    return { span: lineAt(text, error.span.start), cause: `It was not parsed, because ${error.message}.` };
  const withExamples = descriptionWithExamples(slice(text, yaml), usualKeys);
  if (withExamples)
    return {
      span: lineAt(text, yaml.start + withExamples.start),
      cause: 'The examples are not part of the description. Write "description: |" and indent all its lines.',
    };
  const field = frontmatter.fields().find((each) => !isValidYaml(slice(text, each)));
  const line = lineAt(text, Math.min(error?.span.start ?? yaml.start, Math.max(yaml.start, yaml.end - 1)));
  const nested = field && invalidPairIn(text, field);
  const written = nested?.text ?? (field ? slice(text, field) : line.text);
  const cause =
    CAUSES.find(([pattern]) => pattern.test(written.slice(0, 2000)))?.[1] ??
    'Each field is a "key: value" line, and all fields have the same indentation.';
  if (nested) return { span: nested, cause };
  const staysOnFieldsLine = field && !/^[\w-]+[:：]/.test(field.raw.split('\n')[1] ?? '');
  return { span: staysOnFieldsLine && field.raw ? field.valueSpan : line, cause };
}

export const invalidYaml = defineRule<FrontmatterContext>({
  id: 'invalid-yaml',
  severity: 'error',
  why:
    'If the frontmatter is not valid YAML, a strict agent skips the skill. A lenient one tries a repair, and drops ' +
    'every field if that fails.',
  check(context) {
    const { skill, dialect, report } = context;
    const { frontmatter, text } = skill;
    if (!frontmatter || (frontmatter.outcome === 'valid' && frontmatter.isMap) || isCutShort(skill)) return;
    const { span, cause } = diagnose(text, frontmatter, dialect.usualKeys);
    if (frontmatter.error?.code === 'LIMIT')
      return report(span, `The frontmatter is too large or too complex for skillwright to check. ${cause}`);
    const repair = repairYaml(text, frontmatter, dialect.usualKeys);
    const fixes = repair && [{ title: 'Repair the YAML', safe: true, edits: [repair] }];
    const explanation = explanationOf(context, { kind: 'invalid-yaml' }, 'The YAML is invalid.', cause);
    if (!explanation) return;

    const { effect } = explanation;
    report(span, explanation, { fixes });
    for (const key of effect.kind === 'misreads-fields' ? effect.keys : []) {
      const { valueSpan, raw } = frontmatter.field(key)!;
      const asFlag = /^(?:true|yes|on)\s/i.test(raw) ? ', which counts as false' : '';
      report(
        valueSpan,
        `${dialect.name} reads "${key}" as the text ${quoted(raw)}${asFlag}, because the YAML in line ` +
          `${new LineIndex(text).position(span.start).line + 1} is invalid. Fix that line.`,
        { fixes },
      );
    }
  },
});
