import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fixedTextOf, findingsOf } from '../server/src/workspace/findings';
import { parse } from 'yaml';
import { codeActionsAt } from '../server/src/features/editing/code-actions';
import { completionsAt } from '../server/src/features/editing/completion';
import { hoverAt } from '../server/src/features/editing/hover';
import { assemble } from '../server/src/hosts/claude-code/prompt/assembly';
import { readSimpleYaml } from '../server/src/skill/yaml-reading';
import { LETTER_GROUPS, WEIGHTS } from '../server/src/prose/token-model';
import { estimateTokens, MOST_TOKENS_PER_CHAR } from '../server/src/prose/tokens';
import { at, projectOf, viewOf, skillText } from './support/memory';

const FILE = at('s');
const SEEDED = { seed: 1, numRuns: 600 };
const soup = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const VALUE = soup(
  ['word ', 'Wört', ': ', ' #1', "'", '"', '\\', '[', ']', '*', '\n  more ', '|', '@', ' ', 'true', ':'],
  7,
);
const ANYTHING = soup(
  [
    '---',
    '\n',
    '\r\n',
    ' ',
    '\t',
    'name:',
    'description: ',
    'hooks:',
    'allowed-tools: ',
    '- ',
    '"',
    "'",
    '[',
    '{',
    '&a ',
    '*a',
    '#',
    '|',
    '$1',
    '$ARGUMENTS',
    '!`',
    '`',
    '```',
    '](',
    ')',
    'x',
    '😀',
    '$(',
    '<!--',
    '../',
    '%',
  ],
  40,
);

describe('safe fixes', () => {
  const broken = fc
    .tuple(fc.constantFrom('', '\n', '<!-- c -->\n'), VALUE, VALUE, fc.constantFrom('\n', '\r\n'))
    .map(([lead, a, b, eol]) => `${lead}---\ndescription: ${a}\nwhen_to_use: ${b}\n---\nBody.\n`.replaceAll('\n', eol));

  it('lose no word, keep the line ends, and converge', () => {
    const words = (text) => (text.match(/[\p{L}\d]+/gu) ?? []).sort();
    fc.assert(
      fc.property(broken, (text) => {
        const fixed = fixedTextOf(projectOf({ [FILE]: text }), FILE);
        expect(words(fixed)).toEqual(words(text));
        expect(/(?<!\r)\n/.test(fixed)).toBe(/(?<!\r)\n/.test(text));
        expect(fixedTextOf(projectOf({ [FILE]: fixed }), FILE)).toBe(fixed);
      }),
      SEEDED,
    );
  });

  it.each([
    ['Fixes issue #12 now', 'Fixes issue #12 now'],
    ["'Lists the user's invoices'", "Lists the user's invoices"],
    ['Line one\n  Use when: asked.', 'Line one Use when: asked.'],
    ['Line one\ncontinues here.', 'Line one continues here.'],
    ['"Use for "invoice" requests"', 'Use for "invoice" requests'],
    ['"Invoice" or "bill"', '"Invoice" or "bill"'],
    ['"Opens C:\\temp\\dir"', 'Opens C:\\temp\\dir'],
    ['\n  Lists invoices. Use when: asked.', 'Lists invoices. Use when: asked.'],
  ])('make %j read as written', (written, wanted) => {
    const view = viewOf({ [FILE]: fixedTextOf(projectOf({ [FILE]: skillText(`description: ${written}`) }), FILE) });
    expect(view.entryOf(FILE).skill).toMatchObject({ description: wanted, frontmatter: { outcome: 'valid' } });
  });
});

describe('any text', () => {
  it('makes nothing throw, and gives ranges inside the document', () => {
    fc.assert(
      fc.property(
        ANYTHING,
        ANYTHING,
        fc.nat(),
        fc.constantFrom('claude-code', 'spec'),
        (yaml, body, cursor, target) => {
          const text = cursor % 5 ? `---\n${yaml}\n---\n${body}` : yaml;
          const view = viewOf({ [FILE]: text, '/p/.claude/settings.json': body }, { target });
          const entry = view.entryOf(FILE);
          const offset = cursor % (text.length + 1);
          const findings = findingsOf(view.project, FILE);
          const helps = [
            ...completionsAt(view.project, FILE, offset),
            hoverAt(view.project, FILE, offset) ?? [],
          ].flat();
          const spans = [
            ...[...findings, ...helps].map(({ span }) => span),
            ...findings.flatMap(({ fixes = [] }) => fixes.flatMap(({ edits = [] }) => edits)),
          ];
          for (const { start, end } of spans) expect(0 <= start && start <= end && end <= text.length).toBe(true);
          codeActionsAt(view, FILE, { start: 0, end: text.length });
          assemble(view.files, view.catalog, entry, body);
        },
      ),
      { ...SEEDED, numRuns: 1500 },
    );
  });

  it('is read by the short cut as by the YAML parser', () => {
    fc.assert(
      fc.property(
        soup(
          [
            ' word',
            ' "q"',
            " 'q'",
            ' |',
            ' >',
            '-',
            '\n  x',
            '\n   y',
            '\n  - z',
            '\n  k:',
            '\nb:',
            ' [a, true]',
            ' 1.2.3',
            "''",
            '\\"',
            ' "',
            " '",
            ' /',
            ' <',
            '\n    k:',
            '\n    - z',
            ' null',
            ' #',
            ':',
            '\n',
            ',',
          ],
          6,
        ),
        (written) => {
          const simple = readSimpleYaml(`a:${written}\n`);
          if (simple) expect(simple).toEqual(parse(`a:${written}\n`, { uniqueKeys: false }));
        },
      ),
      { ...SEEDED, numRuns: 50_000 },
    );
  });

  it.each(['new', 'old'])('is estimated in one pass as by the patterns that define the %s model', (tokenizer) => {
    const weights = WEIGHTS[tokenizer];
    const groups = Object.entries(LETTER_GROUPS[tokenizer]);
    const patterns = [
      [/[A-Za-zÀ-ɏ]+/g, weights.word],
      [/[a-z]/g, weights.lower],
      [/[A-Z]/g, weights.upper],
      [/(?<=[A-Za-zÀ-ɏ]{6})[A-Za-zÀ-ɏ]/g, weights.longWordLetter],
      [/[kz]/g, weights.rareLetter],
      [/[À-ÿ]/g, weights.accentedLetter],
      [/[Ā-ɏ]/g, weights.extendedLetter],
      ...groups.map(([group, weight]) => [new RegExp(group.replace('$', '(?![A-Za-zÀ-ɏ])'), 'g'), weight]),
      [/\d{1,3}/g, weights.digits],
      [/([!-/:-@[-`{-~])\1{0,7}/g, weights.punctuation],
      [/\n+/g, weights.lineBreaks],
      [/[ \t]{2,}|\t/g, weights.indent],
      [/ (?=[^\sA-Za-zÀ-ɏ])/g, weights.loneSpace],
      [/[\u3400-\u9fff]/g, weights.ideograph],
      [/[\ud800-\udbff]/g, weights.astral],
    ];
    const letters = groups.map(([group]) => group.replace('$', ''));
    fc.assert(
      fc.property(
        soup([...letters, 'Ü', 'ş', 'kz', 'Word', '1234', '-----', ' ', '\t', '\n', '发', '😀', '_', 'k1'], 60),
        (text) => {
          const exact = patterns.reduce(
            (sum, [pattern, weight]) => sum + (text.match(pattern)?.length ?? 0) * weight,
            0,
          );
          expect(Math.abs(estimateTokens(text, tokenizer) - exact)).toBeLessThan(0.501);
          expect(exact).toBeLessThanOrEqual(text.length * MOST_TOKENS_PER_CHAR);
        },
      ),
      SEEDED,
    );
  });
});
