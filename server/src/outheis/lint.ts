import type { ShowPath } from '../catalog/explain';
import type { FileStore } from '../files/file-store';
import type { Source } from '../files/source';
import { phrases } from '../language/language';
import { vagueSentences } from '../language/instructions';
import { VAGUE_INSTRUCTION_MESSAGE } from '../lint/rules/vague-instruction';
import type { Finding, Fix } from '../text/finding';
import { LIMITS } from '../text/limits';
import { type Line, lineAt, linesOf, nextLineStart } from '../text/lines';
import { type Edit, replace, spanAt } from '../text/span';
import { listOf } from '../text/wording';
import { MEMORY_TYPES, memoryEntries } from './memory';
import { covers, type Statement, statementsOf, topicOf, topicsOf } from './statements';
import { filesFor, type Outheis, readersOf, ROLES, type StoreFile } from './stores';

interface Context {
  readonly files: FileStore;
  readonly outheis: Outheis;
  readonly own: StoreFile;
  readonly source: Source;
  readonly show: ShowPath;
}

type Report = Omit<Finding, 'file'>;

const RULE = phrases(
  "^(?:always|never|do not|don['’]t|you must(?: not| never| always)?) (?:ever )?(?:respond|reply|answer|speak|address|write in|delete|remove|share|send|reveal|disclose|modify|overwrite|store|use (?:emojis?|formal|informal)|ask (?:before|for))",
  '^(?:antworte|sprich|lösche|teile|sende|verrate|überschreibe|duze|sieze)(?: \\S+){0,3} (?:immer|nie|niemals|stets|ausschließlich)',
  '^(?:immer|nie|niemals|stets) .{0,40}(?:antworten|löschen|teilen|senden|duzen|siezen|überschreiben)',
);
const FACT = phrases(
  "^(?:the )?user(?:['’]s \\w+(?: \\w+)? is| (?:lives|works (?:at|as|for)|was born|owns|is (?:an?|\\d+|married|based|allergic|from)|has (?:an?|\\d+|two|three) (?:\\w+ )?(?:child|children|kids?|sons?|daughters?|dogs?|cats?|car)))",
  '^(?:der |die )?(?:be)?nutzer(?:in)? (?:wohnt|lebt|heißt|arbeitet (?:bei|als)|ist (?:\\d+|verheiratet)|hat (?:eine?n?|zwei|drei|\\d+) (?:kind(?:er)?|sohn|tochter|hund|katze))',
);
/** A condition or a consequence makes a line a strategy. */
const STRATEGY = /→|->|[;:]|\b(?:so|when|if|therefore|assume|wenn|daher|also|deshalb)\b/i;

export const removalOf = (text: string, line: Line): Edit =>
  replace({ start: line.start, end: nextLineStart(text, line.start) }, '');

function misplacedLines({ files, outheis, own, source }: Context): Report[] {
  if (own.store !== 'skills') return [];
  const moveTo = ({ text, line }: Statement, store: string, name: string): Fix[] => {
    const append = { file: files.path.join(outheis.humanDir, store, `${name}.md`), text: `- ${text}\n` };
    return own.layer === 'user'
      ? [{ title: `Move to ${store}/${name}.md`, append, edits: [removalOf(source.text, line)] }]
      : [];
  };
  return statementsOf(source).flatMap((span): Report[] => {
    if (STRATEGY.test(span.text)) return [];
    if (RULE.test(span.text))
      return [
        {
          rule: 'disguised-rule',
          span,
          message:
            'This constrains the agent and says nothing of how to approach a task, so it is a rule. Move it to the rules.',
          fixes: moveTo(span, 'rules', own.name),
        },
      ];
    return FACT.test(span.text)
      ? [
          {
            rule: 'bare-fact',
            span,
            message: 'This is a fact about the user, not a way of working. Move it to the memory.',
            fixes: moveTo(span, 'memory', 'user'),
          },
        ]
      : [];
  });
}

/** The skills and rules that every reader of this file gets before it. */
function earlierFiles({ outheis, own }: Context): StoreFile[] {
  const lists = readersOf(outheis, own).map((role) => [
    ...filesFor(outheis, role, 'skills'),
    ...filesFor(outheis, role, 'rules'),
  ]);
  const before = lists.map((list) =>
    list.filter(
      (other, index) =>
        other !== own && (other.layer === own.layer ? index < list.indexOf(own) : other.layer === 'system'),
    ),
  );
  return (before[0] ?? []).filter((other) => before.every((list) => list.includes(other)));
}

function repeatedLines(context: Context): Report[] {
  const { files, source, show, own } = context;
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim();
  const known = new Map(
    earlierFiles(context).flatMap(({ file }) =>
      statementsOf(files.source(file)).map(({ text }) => [plain(text), file] as const),
    ),
  );
  return statementsOf(source).flatMap((span): Report[] => {
    const file = span.text.split(' ').length > 2 && !span.text.endsWith(':') && known.get(plain(span.text));
    const fixes =
      own.layer === 'user' ? [{ title: 'Remove this line', edits: [removalOf(source.text, span.line)] }] : [];
    return file
      ? [
          {
            rule: 'repeated-line',
            span,
            message: `The agent gets this line twice: ${show(file)} has it too.`,
            fixes,
            related: [{ file, message: 'The same line' }],
          },
        ]
      : [];
  });
}

function memoryFaults({ files, outheis, source, show }: Context): Report[] {
  const skills = outheis.all.filter((each) => each.store === 'skills' && readersOf(outheis, each).length > 0);
  const covered = memoryEntries(source.text)
    .slice(0, 2000)
    .flatMap(({ text, line }): Report[] => {
      const topic = topicOf(text);
      const { file } =
        skills.find(
          (skill) => topic.size > 1 && topicsOf(files.source(skill.file)).some((known) => covers(known.topic, topic)),
        ) ?? {};
      const fixes = [{ title: 'Remove this entry', edits: [removalOf(source.text, line!)] }];
      return file
        ? [
            {
              rule: 'covered-memory',
              span: line!,
              message: `${show(file)} says this already, so the entry only costs tokens.`,
              fixes,
              related: [{ file, message: 'The skill' }],
            },
          ]
        : [];
    });
  const withoutComments = source.text.replace(/<!--[^]*?(?:-->|$)/g, (comment) => comment.replace(/[^\r\n]/g, ' '));
  const skipped = linesOf(withoutComments).flatMap((line): Report[] => {
    if (!/[\p{L}\p{N}]/u.test(line.text) || /^\s*(?:- |#)/.test(line.text)) return [];
    const marker = /^\s*(?:[*+•–]\s+|-\s*|\d+[.)]\s+)?/.exec(line.text)![0];
    const advice = marker && !marker.trim() ? 'Join it with the line above.' : 'Start it with "- ".';
    const fixes = [{ title: 'Make it an entry', edits: [replace(spanAt(line.start, marker.length), '- ')] }];
    return [
      {
        rule: 'skipped-memory-line',
        span: line,
        message: `outheis reads only lines that start with "- ", so no agent sees this one. ${advice}`,
        fixes,
      },
    ];
  });
  return [...covered, ...skipped];
}

function reportsFor(context: Context): Report[] {
  const { outheis, own, source } = context;
  const start = lineAt(source.text, 0);
  if (source.failure)
    return [{ rule: 'unreadable-file', span: start, message: 'This file is too large, or cannot be read.' }];
  if (source.encoding !== 'utf-8')
    return [
      {
        rule: 'wrong-encoding',
        span: start,
        message: 'outheis reads this file as UTF-8, which it is not. Save it as UTF-8.',
      },
    ];
  if (readersOf(outheis, own).length === 0) {
    const names = own.store === 'memory' ? MEMORY_TYPES : ['common', ...ROLES];
    const why =
      own.name === 'relay'
        ? 'relay gets no skills. Put these lines into rules/relay.md.'
        : `only ${listOf(names.map((name) => `${name}.md`))} are read here. Rename it.`;
    return own.layer === 'user' && statementsOf(source).length > 0
      ? [{ rule: 'unloaded-file', span: start, message: `No agent loads this file: ${why}` }]
      : [];
  }
  if (own.store === 'memory') return own.name === 'patterns' ? [] : memoryFaults(context);
  const vague = statementsOf(source).flatMap(({ line }) => vagueSentences(line.text, line.start));
  return [
    ...vague.map((span): Report => ({
      rule: 'vague-instruction',
      severity: 'warning',
      span,
      message: VAGUE_INSTRUCTION_MESSAGE,
    })),
    ...misplacedLines(context),
    ...repeatedLines(context),
  ];
}

export function lintStoreFile(context: Context): Finding[] {
  return reportsFor(context)
    .slice(0, LIMITS.findingsPerRule * 4)
    .map((report) => ({
      ...report,
      file: context.own.file,
      span: spanAt(report.span.start, report.span.end - report.span.start),
    }));
}
