import type { Fix } from '../../../base/finding';
import { replace, slice, type Span } from '../../../base/span';
import { asRecord, asStrings, isRecord } from '../../../base/values';
import { quoted, sameProblemIn } from '../../../base/wording';
import { parseYaml } from '../../../base/yaml';
import { defineRule } from '../../../lint/rule';
import { hasUsableFrontmatter } from '../../../lint/spans';
import type { Field } from '../../../skill/frontmatter';
import { quoteValue } from '../../../skill/yaml-repair';

function joiningFixes({ keySpan, end, raw }: Field, tools: unknown): Fix[] {
  // A comment between the items would be lost.
  if (!Array.isArray(tools) || asStrings(tools).length < tools.length || /(?<!\S)#/.test(raw)) return [];
  const edit = replace({ start: keySpan.start, end }, `allowed-tools: ${JSON.stringify(tools.join(' '))}`);
  return [{ title: 'Write the tools as one string', likely: true, edits: [edit] }];
}

const quotingFix = (text: string, span: Span): Fix => ({
  title: 'Quote the value',
  likely: true,
  edits: [replace(span, quoteValue(slice(text, span)))],
});

/** The reference validator does not check these types, so this is only a warning. */
export const nonStringValue = defineRule({
  id: 'non-string-value',
  severity: 'warning',
  target: 'spec',
  why:
    'The specification requires `allowed-tools` to be one string, and `metadata` to be a map of strings. Tools such ' +
    'as `gh skill publish` refuse a list of tools.',
  check({ skill, report }) {
    if (!hasUsableFrontmatter(skill)) return;
    const { text, values } = skill;
    const frontmatter = skill.frontmatter!;
    const tools = typeof values['allowed-tools'] === 'object' ? frontmatter.field('allowed-tools') : undefined;
    if (tools)
      report(
        tools.keySpan,
        '"allowed-tools" is not a string, so tools that follow the specification may refuse it. Separate the tools by spaces.',
        { fixes: joiningFixes(tools, values['allowed-tools']) },
      );

    const field = frontmatter.field('metadata');
    if (!field) return;
    // The validator takes every scalar for text, but other parsers read `1.10` as the number 1.1.
    const { metadata = null } = asRecord(parseYaml(slice(text, field), { uniqueKeys: false }).value);
    if (metadata !== null && !isRecord(metadata))
      report(
        field.keySpan,
        '"metadata" is not a map, so tools that follow the specification may refuse it. Write "key: value" lines below it.',
      );
    const [first, ...others] = Object.entries(asRecord(metadata)).filter(([, value]) => typeof value !== 'string');
    if (!first) return;
    const [key, value] = first;
    const isScalar = typeof value !== 'object';
    const span = frontmatter.locate(['metadata', key], isScalar ? 'value' : 'key');
    report(
      span,
      `${quoted(`metadata.${key}`)} is not a string, so tools that follow the specification may refuse it. ` +
        (isScalar ? 'Put it in quotes.' : 'Write it as a single string.') +
        sameProblemIn([first, ...others], 'value'),
      { fixes: isScalar ? [quotingFix(text, span)] : [] },
    );
  },
});
