import { firstOfEach } from '../base/collections';
import { around, lineAt } from '../base/lines';
import { perParse } from '../base/memo';
import { matchesFrom, matchesOpeningWith, sequence } from '../base/patterns';
import { shift, type Span, spanAt, spanHolding, spanOfMatch } from '../base/span';
import type { Located } from '../components/hooks';
import { toolRules } from '../skill/field-values';
import type { Skill } from '../skill/skill';
import type { NameReference, PathReference, WrittenPath } from './model';
import { type Link, linksIn, pathsIn } from './paths';

const linksOf = perParse(({ text, bodyStart }: Skill): Link[] => linksIn(text, bodyStart));

/** The links and paths in the body of a Markdown file, in order. */
export const markdownPathsOf = perParse((markdown: Skill): PathReference[] => {
  const { text, bodyStart } = markdown;
  const links = linksOf(markdown).filter(({ start, end }) => end > start);
  const others = pathsIn(text, bodyStart).filter(
    ({ start, end }) => !spanHolding(links, start) && !spanHolding(links, end - 1),
  );
  const withForm =
    (form: PathReference['form']) =>
    ({ start, end, root, path, isPattern }: WrittenPath): PathReference => ({
      start,
      end,
      root,
      path,
      isPattern,
      form,
    });
  return [...links.map(withForm('link')), ...others.map(withForm('text'))].sort((a, b) => a.start - b.start);
});

/** `name` or `plugin:name`, unless it goes on as a path, a pattern or a placeholder. */
const NAME = String.raw`([a-zA-Z][\w-]*(?::[\w-]+)*)(?![\w:*<{$/-]|\.\w)`;

/** `subagent_type: name` or `subagent_type="name"`, with any quotes, backticks (`\x60`) or bold markers. */
const SUBAGENT_TYPE_KEY = String.raw`subagent_type["'\x60*]* ?[:=] ?["'\x60*]*`;
const SUBAGENT_TYPE = new RegExp(SUBAGENT_TYPE_KEY + NAME, 'dg');

/** As in "`subagent_type`: from the table above". */
const isFirstWordOfPhrase = (text: string, { 0: whole, 1: name, index }: RegExpExecArray): boolean =>
  /^[a-z]+$/i.test(name!) && /^ ["'`]?[a-z]/i.test(text.slice(index + whole.length, index + whole.length + 3));

/** `Skill(name)`, `Skill("/name")` or `Skill({ skill: "name" })`. */
const SKILL_CALL = new RegExp(String.raw`\bSkill\( ?(?:\{ ?)?(?:(?:skill|name) ?[:=] ?)?["'\x60]?\/?${NAME}`, 'dg');

/** `plugin:name`. It is found from the colon, since trying every word would be slow. */
const PREFIXED = sequence(
  [
    /:(?=[a-z])/,
    /(?<=(?:^|[\s`"'(*[|])\/?([a-z][a-z\d-]*):)/, // the plugin, at the start of a word
    /([a-z][a-zß-ÿ\d-]*(?::[a-z\d-]+)*)/, // the name
    /(?![\wß-ÿ:*<{$/([=-]|\.\w)/, // and not the start of a path, a pattern or a call
  ],
  'gm',
);

/** A name in backticks or in bold. In backticks it may have arguments. */
const HIGHLIGHTED = new RegExp(String.raw`(?:\x60|\*\*)\/?${NAME}(?:\x60|\*\*| [^\x60\n]{0,60}\x60)`, 'dg');

/** How the text shows that a word is a skill's name, if it does. */
function formOfName(text: string, span: Span): 'slash' | 'labeled' | undefined {
  const { before, after } = around(text, span, 60);
  if (before.endsWith('/')) return 'slash';
  const isCalledSkill = /^[`*]* (?:sub-?)?skill\b/i.test(after) || /\bskill:?[*]* [`*]+$/i.test(before);
  return isCalledSkill || /\bSkill`?[ -]?tool\b/i.test(before + after.slice(0, 40)) ? 'labeled' : undefined;
}

/** The names of the form `plugin:name` from an offset on. */
export const prefixedNamesIn = (text: string, from: number): NameReference[] =>
  matchesFrom(text, PREFIXED, from).map(({ 1: prefix, 2: rest, index }) => {
    const name = `${prefix}:${rest}`;
    const span = spanAt(index - prefix!.length, name.length);
    return { kind: 'skill', name, form: formOfName(text, span) ?? 'prefixed', ...span };
  });

const descriptionSpansOf = ({ frontmatter }: Skill): Span[] =>
  ['description', 'when_to_use'].flatMap((key) => frontmatter?.field(key)?.valueSpan ?? []);

/** The names of the form `plugin:name` in the description. */
export const namesInDescription = (skill: Skill): NameReference[] =>
  descriptionSpansOf(skill).flatMap(({ start, end }) => prefixedNamesIn(skill.text.slice(0, end), start));

/** The skills and subagents that the body names, in order. */
export const namesInBody = perParse(({ text, bodyStart }: Skill): NameReference[] => {
  const found = new Map<number, NameReference>();
  const add = (
    start: number,
    name: string,
    form: NameReference['form'],
    kind: NameReference['kind'] = 'skill',
  ): void => {
    if (!found.has(start)) found.set(start, { start, end: start + name.length, kind, name, form });
  };
  for (const match of text.includes('_type') ? matchesFrom(text, SUBAGENT_TYPE, bodyStart) : [])
    if (!isFirstWordOfPhrase(text, match)) add(match.indices![1]![0], match[1]!, 'call', 'subagent');
  for (const match of matchesOpeningWith(text, 'Skill(', SKILL_CALL, bodyStart))
    add(match.indices![1]![0], match[1]!, 'call');
  for (const { start, name, form } of prefixedNamesIn(text, bodyStart)) add(start, name, form);

  // Any word may be in backticks, so only lines that speak of skills or commands are read.
  let done = 0;
  for (const { index } of matchesFrom(text, /[Ss]kill|`\//g, bodyStart)) {
    if (index < done) continue;
    const line = lineAt(text, index);
    done = line.end;
    for (const { 1: name, indices } of matchesFrom(line.text, HIGHLIGHTED)) {
      const start = line.start + indices![1]![0];
      const form = formOfName(text, spanAt(start, name!.length));
      if (form) add(start, name!, form);
    }
  }
  return [...found.values()].sort((a, b) => a.start - b.start);
});

/** Like `NAME`, but it may also end bold text, or stand before a colon. */
const LOOSE_NAME = String.raw`([a-zA-Z][\w-]*(?::[\w-]+)*)(?![\w<{$/-]|:\S|\*(?!\*)|\.\w)`;

/** One way to write a name. The parts are the sources of a pattern. */
interface NameSyntax extends Pick<NameReference, 'kind' | 'form'> {
  readonly before: string;
  /** By default, `LOOSE_NAME`. */
  readonly name?: string;
  readonly after?: string;
  /** A text without these characters is not searched. */
  readonly needs?: string;
}

const HIGHLIGHT = String.raw`\x60|\*\*`;

/** The further ways to name a skill or a subagent, the surest first. No rule reports a name that is written so. */
const LOOSE_SYNTAXES: readonly NameSyntax[] = [
  // The settings in which agents without a reader of their own turn a skill off.
  {
    kind: 'skill',
    form: 'field',
    before: String.raw`"(?=[\w:-]+")(?<="disabled(?:Skills)?": ?\[[^\]]{0,2000}")`,
    after: '"',
    needs: '"disabled',
  },
  { kind: 'skill', form: 'field', before: String.raw`\[\[skills\.config\]\][^[]{0,200}?^name ?= ?["']`, needs: '[[' },
  { kind: 'skill', form: 'slash', before: String.raw`[/$](?<=(?:^|[\s("'\x60*[|“])[/$])` },
  { kind: 'skill', form: 'call', before: String.raw`\bWorkflow\(\{?\s*["']?name["']?: ?["']`, needs: 'Workflow(' },
  { kind: 'subagent', form: 'call', before: SUBAGENT_TYPE_KEY, name: NAME, needs: '_type' },
  { kind: 'subagent', form: 'call', before: String.raw`(?<![\w.])@agent-`, needs: '@agent-' },
  { kind: 'skill', form: 'labeled', before: HIGHLIGHT, after: String.raw`[\x60*]+ skill\b` },
  {
    kind: 'subagent',
    form: 'labeled',
    before: HIGHLIGHT,
    after: String.raw`[\x60*]+ (?:sub-?)?agent\b`,
    needs: 'agent',
  },
  {
    kind: 'subagent',
    form: 'labeled',
    before: String.raw`\b(?:[Ss]ub-?a|[Aa])gent:?\** [\x60*]+`,
    after: String.raw`[\x60*]`,
  },
  { kind: 'skill', form: 'mention', before: String.raw`\b[Ss]kill: `, needs: 'kill: ' },
  { kind: 'skill', form: 'mention', before: String.raw`[\x60["'@]|\*\*`, after: String.raw`(?=[\x60\]"']|\*\*)` },
  {
    kind: 'skill',
    form: 'mention',
    before: String.raw`(?<![\w/.:-])`,
    after: String.raw` (?:skill|command|(?:sub-?)?agent)\b`,
  },
  { kind: 'skill', form: 'mention', before: String.raw`\bskills\/`, name: String.raw`([\w-]+)(?![\w-]|\.\w)` },
];

// A name's offset comes from the length of the text before it, since the `d` flag makes each match slow.
const LOOSE_NAMES = LOOSE_SYNTAXES.map(({ kind, form, before, name = LOOSE_NAME, after = '', needs = '' }) => ({
  kind,
  form,
  needs,
  pattern: new RegExp(`(${before})${name}${after}`, 'gm'),
}));

function looseNamesIn(skill: Skill): NameReference[] {
  const { text, bodyStart, argumentNames } = skill;
  const descriptions = descriptionSpansOf(skill);
  const isInProse = ({ start }: Span): boolean =>
    start >= bodyStart || descriptions.some((span) => span.start <= start && start < span.end);
  const isArgument = ({ start, name }: NameReference): boolean =>
    text[start - 1] === '$' && argumentNames.includes(name);
  return LOOSE_NAMES.filter(({ needs }) => text.includes(needs))
    .flatMap(({ kind, form, pattern }) =>
      matchesFrom(text, pattern).map(({ 1: before, 2: name, index }) => {
        const start = index + before!.length;
        return { start, end: start + name!.length, kind, name: name!, form };
      }),
    )
    .filter((reference) => isInProse(reference) && !isArgument(reference));
}

/** The items of a frontmatter field that is a list or a comma-separated string, each with its span. */
export function itemsOfField({ frontmatter, values }: Skill, key: string): Located[] {
  const field = frontmatter?.field(key);
  if (!field) return [];
  let searchFrom = 0;
  return toolRules(values[key]).map((text) => {
    const at = field.raw.indexOf(text, searchFrom);
    if (at < 0) return { text, span: field.valueSpan };
    searchFrom = at + text.length;
    return { text, span: spanAt(field.valueSpan.start + at, text.length) };
  });
}

export const nameInField = (kind: NameReference['kind'], { text, span }: Located): NameReference => ({
  ...span,
  kind,
  name: text,
  form: 'field',
});

const KIND_BY_TOOL = new Map<string, NameReference['kind']>([
  ['Skill', 'skill'],
  ['SlashCommand', 'skill'],
  ['Agent', 'subagent'],
  ['Task', 'subagent'],
]);

/** A permission rule names a tool. `Skill(name)` and `Agent(name)` also name a skill or a subagent. */
export function namesInRule({ text, span }: Located): NameReference[] {
  if (span.end - span.start !== text.length) return [];
  const [start, tool = ''] = /^([\w-]*)\(?/.exec(text)!;
  const names = [nameInField('tool', { text: tool, span: spanAt(span.start, tool.length) })];
  const kind = KIND_BY_TOOL.get(tool);
  if (!kind) return names;
  const inner = matchesFrom(text, /(?<=[(,] ?\/?)[\w-]+(?::[\w-]+)*/g, start.length);
  return [
    ...names,
    ...inner.map((match) => nameInField(kind, { text: match[0], span: spanOfMatch(match, span.start) })),
  ];
}

/** The paths in a permission rule, as in `Bash(python3 scripts/x.py *)`. */
export const pathsInRule = ({ text, span }: Located): PathReference[] =>
  span.end - span.start === text.length
    ? pathsIn(text).map((path) => ({ ...path, ...shift(path, span.start), form: 'text' }))
    : [];

/** The skills that a subagent preloads. */
export const preloadsOf = (subagent: Skill): NameReference[] =>
  itemsOfField(subagent, 'skills').map((item) => nameInField('skill', item));

const TOOL_FIELDS = ['allowed-tools', 'disallowed-tools', 'tools', 'disallowedTools'];

/** The permission rules in a file's frontmatter. */
export const rulesOf = (markdown: Skill): Located[] => TOOL_FIELDS.flatMap((key) => itemsOfField(markdown, key));

/** The anchors in a document's links. */
export const headingLinksOf = perParse((markdown: Skill): NameReference[] =>
  linksOf(markdown).flatMap((link): NameReference[] =>
    link.anchor
      ? [{ kind: 'heading', form: 'link', path: link.end > link.start ? link : undefined, ...link.anchor }]
      : [],
  ),
);

/** Everything that a skill, a subagent or another Markdown file points at by name. */
export const markdownNamesOf = perParse((markdown: Skill): NameReference[] => {
  const names = [
    ...rulesOf(markdown).flatMap(namesInRule),
    ...itemsOfField(markdown, 'agent').map((item) => nameInField('subagent', item)),
    ...preloadsOf(markdown),
    ...namesInBody(markdown),
    ...headingLinksOf(markdown),
    ...looseNamesIn(markdown),
  ];
  return firstOfEach(names, ({ start }) => start).sort((a, b) => a.start - b.start);
});
