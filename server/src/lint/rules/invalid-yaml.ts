import type { Field } from '../../skill/fields';
import type { Frontmatter } from '../../skill/frontmatter';
import { parseAsHost } from '../../skill/host-yaml';
import { effectiveDescription } from '../../skill/skill';
import { isValidYaml, repairYaml } from '../../skill/yaml-repair';
import { lineAt } from '../../text/lines';
import { slice, type Span } from '../../text/span';
import { asRecord } from '../../text/values';
import { quoted } from '../../text/wording';
import { isCutShort } from '../places';
import { defineRule } from '../rule';

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^[\w-]+：/m, 'A full-width colon (：) does not end a key. Use ": ".'],
  [/^[\w-]+:\u00a0/m, 'The space after the colon is a no-break space. Use a plain one.'],
  [/^[\w-]+:[^\s/]/m, 'A space must follow the colon of a key.'],
  [/^\t/m, 'YAML is indented with spaces, not tabs.'],
  [/\n\r?\n(?:# .*\s+)?[^\s#][^:\n]*$/m, 'This looks like body text. Is the closing --- missing?'],
  [/^[\w-]+:\s+"[^"]*$/, 'The closing quote is missing.'],
  [/^[\w-]+:\s+"[^"]*\\[^"\\nt]/, 'Inside double quotes, a backslash must be written twice.'],
  [/^[\w-]+:\s+'.*\w'\w/s, 'An apostrophe ends a value in single quotes. Use double quotes.'],
  [/^[\w-]+:\s+["'].*["']/s, 'A quote ends the value early. Quote the whole value and escape the inner quotes.'],
  [/^[\w-]+: +[|>][+-]?\s*\n(?:.*\n)*?\S/, 'Each line of the text below | or > must be indented.'],
  [/^[\w-]+:\s+(?:- )?[[{*&!|>%@`]/, 'The first character of this value has a meaning in YAML. Quote the value.'],
  [/^[\w-]+:.*?\S:(?:\s|$)/s, 'A colon followed by a space or a line end starts a new key. Quote the value.'],
  [/\n\S/, 'A value that goes on in the next line must be indented there.'],
];

function diagnose(text: string, frontmatter: Frontmatter): { span: Span; cause: string } {
  const { error, yaml } = frontmatter;
  if (error?.code === 'LIMIT')
    return { span: lineAt(text, error.span.start), cause: `It was not parsed, because ${error.message}.` };
  const field = frontmatter.fields().find((each) => !isValidYaml(slice(text, each)));
  const line = lineAt(text, Math.min(error?.span.start ?? yaml.start, Math.max(yaml.start, yaml.end - 1)));
  const written = field ? slice(text, field) : line.text;
  const cause =
    CAUSES.find(([pattern]) => pattern.test(written.slice(0, 2000)))?.[1] ??
    'Each field is a "key: value" line, and all fields have the same indentation.';
  const staysOnFieldsLine = field && !/^[\w-]+[:：]/.test(field.raw.split('\n')[1] ?? '');
  return { span: staysOnFieldsLine && field.raw ? field.valueSpan : line, cause };
}

/** Fields that are fine as written, and that the host's retry reads differently. */
function changedByRetry(text: string, { fields, field, values }: Frontmatter): Field[] {
  return fields().filter((each) => {
    const alone = parseAsHost(slice(text, each));
    const [meant, read] = [asRecord(alone.value)[each.key], values[each.key]];
    return !alone.error && field(each.key) === each && typeof read === 'string' && meant !== read;
  });
}

export const invalidYaml = defineRule({
  id: 'invalid-yaml',
  severity: 'error',
  why:
    'When the YAML fails, Claude Code quotes some values and tries again. If that fails too, it drops every field. ' +
    'A harmless rescue is an info; one that changes another field is an error. Other agents do not try again.',
  example: {
    bad: "description: 'Lists the user's invoices. Use when asked about billing.'",
    good: 'description: "Lists the user\'s invoices. Use when asked about billing."',
  },
  check({ skill, options, report }) {
    const { frontmatter, text } = skill;
    if (!frontmatter || (frontmatter.outcome === 'valid' && frontmatter.isMap) || isCutShort(skill)) return;
    const { span, cause } = diagnose(text, frontmatter);
    const repair = repairYaml(text, frontmatter);
    const fixes = repair && [{ title: 'Repair the YAML', safe: true, edits: [repair] }];
    if (frontmatter.error?.code === 'LIMIT')
      return report(span, `This frontmatter is beyond skillwright's limits. ${cause}`);
    if (options.target === 'spec')
      return report(span, `Agents that parse YAML strictly skip this skill. ${cause}`, { fixes });
    if (frontmatter.outcome !== 'retried' || !frontmatter.isMap) {
      const guard = frontmatter.field('disable-model-invocation') ? ', "disable-model-invocation" too' : '';
      return report(
        span,
        `The YAML is invalid, so all fields are dropped${guard}; the model sees only ${quoted(effectiveDescription(skill))}. ${cause}`,
        { fixes },
      );
    }
    const changed = changedByRetry(text, frontmatter);
    if (changed.length === 0)
      return report(span, `Claude Code repairs this invalid YAML, but other agents skip the skill. ${cause}`, {
        severity: 'info',
        fixes,
      });
    report(span, `Claude Code repairs this invalid YAML, and in doing so changes "${changed[0]!.key}". ${cause}`, {
      fixes,
    });
    for (const { key, valueSpan, raw } of changed) {
      const asFlag = /^(?:true|yes|on)\s/i.test(raw) ? ', which counts as false' : '';
      report(
        valueSpan,
        `Because another line is invalid, Claude Code reads "${key}" as the text ${quoted(raw)}${asFlag}. Repair that line.`,
        { fixes },
      );
    }
  },
});
