// Reads the fixtures of the rules. test/fixtures/README.md explains the format.
// This is plain JavaScript because the build also uses it, for the examples in the rules' documentation.
import { readdirSync, readFileSync } from 'node:fs';

export const FIXTURES = 'test/fixtures';
export const SKILL_FOLDER = '.claude/skills/billing';

const TITLE = /^== (.+) ==$/;
export const FILE_HEADER = /^-- (.+?)(?: \(([^()]*)\))? --$/;
const DETAILS = /^(?:(?!(?:error|warning|info)\b)([a-z-]+) ?)?(error|warning|info)? ?(?:"(.*)")?$/s;

const textsOf = (lines) => lines.map(({ text }) => text);

/** Splits lines at each that matches. The first section holds the lines before any match, and has no `match`. */
function splitAt(pattern, lines) {
  const sections = [{ lines: [] }];
  for (const line of lines) {
    const match = pattern.exec(line.text);
    if (match) sections.push({ match, number: line.number, lines: [] });
    else sections.at(-1).lines.push(line);
  }
  return sections;
}

const expand = (text) =>
  text
    .replaceAll('⏎', '\n')
    .replace(/%\{(?:U\+([\dA-F]+))?\}/g, (_, code) => (code ? String.fromCodePoint(parseInt(code, 16)) : ''))
    .replace(/%\{(\d+) x ([^}]*)\}/g, (_, count, piece) =>
      Array.from({ length: Number(count) }, (_, index) => piece.replaceAll('%n', index + 1)).join(''),
    );

/** The text without its marks, and the findings that they expect. Marks can be nested. */
export function stripMarks(marked) {
  const [starts, marks] = [[], []];
  let text = '';
  for (const [piece, details] of marked.matchAll(/«|(?: :: ([^«»]*))?»|(?:(?! :: [^«»]*»)[^«»]){1,999}/g)) {
    if (piece === '«') starts.push(text.length);
    else if (!piece.endsWith('»')) text += piece;
    else {
      const match = DETAILS.exec(details ?? '');
      if (!match || starts.length === 0) throw new Error(`The mark that ends in "${piece}" is malformed.`);
      marks.push({ start: starts.pop(), end: text.length, rule: match[1], severity: match[2], message: match[3] });
    }
  }
  if (starts.length > 0) throw new Error('A mark is opened with « and never closed.');
  return { text, marks };
}

function filesOf(lines) {
  const expanded = lines.flatMap(({ text }) => text.split('⏎').map((part) => ({ text: part })));
  return splitAt(FILE_HEADER, expanded).flatMap(({ match, lines: own }) => {
    const content = textsOf(own).join('\n').replace(/\n+$/, '');
    if (!match && !content) return [];
    const path = expand(match?.[1] ?? '<skill>/SKILL.md').replace('<skill>', SKILL_FOLDER);
    const flags = match?.[2]?.split(', ') ?? [];
    const text = expand(content && !flags.includes('no final newline') ? `${content}\n` : content);
    return { path, flags, ...stripMarks(flags.includes('crlf') ? text.replaceAll('\n', '\r\n') : text) };
  });
}

/** One variant for each line of an `%each` block, or for each half of a `%reported` block. */
function variantsOf(lines, number) {
  const [head, ...blocks] = splitAt(/^%(each|reported|fixed|end)$/, lines);
  const variant = (own, rest) => ({ lines: [...head.lines, ...own, ...blocks.at(-1).lines], ...rest });
  const shape = blocks.map(({ match }) => match[1]).join(' ');
  if (shape === '') return [{ lines, number }];
  if (shape === 'each end')
    return blocks[0].lines.filter(({ text }) => text).map((line) => variant([line], { number: line.number }));
  if (shape !== 'reported fixed end') throw new Error('A project takes one %each block or one %reported block.');
  return blocks
    .slice(0, 2)
    .map((half) => variant(half.lines, { number: half.number, half: half.match[1], shown: textsOf(half.lines) }));
}

/** The projects in one fixture file. Each has its `files` with their `marks`, and its `place` in the fixture. */
function projectsIn(rule, file) {
  const lines = readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .map((text, index) => ({ text, number: index + 1 }))
    .filter(({ text }) => !text.startsWith('%%'));
  const [shared, ...projects] = splitAt(TITLE, lines);
  if (projects.length === 0) throw new Error(`${file} has no "== title ==" line.`);
  return projects.flatMap(({ match: [, title], number, lines: own }) => {
    try {
      return variantsOf(own, number).map(({ lines: chosen, number: line, half, shown }) => {
        const files = new Map([...filesOf(shared.lines), ...filesOf(chosen)].map((each) => [each.path, each]));
        return { rule, title, place: `${file}:${line}`, files: [...files.values()], half, shown };
      });
    } catch (error) {
      throw new Error(`${file}:${number}: ${error.message}`, { cause: error });
    }
  });
}

/** All projects of all rules. */
export const readFixtures = () =>
  readdirSync(FIXTURES, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name: rule }) =>
      readdirSync(`${FIXTURES}/${rule}`)
        .filter((name) => name.endsWith('.txtar'))
        .flatMap((name) => projectsIn(rule, `${FIXTURES}/${rule}/${name}`)),
    );
