// Checks a project of test/fixtures in memory, and compares the findings with its marks.
import path from 'node:path';
import { lineAt } from '../../server/src/base/lines';
import { runNow } from '../../server/src/base/task';
import { FileStore } from '../../server/src/platform/file-store';
import { filesToCheck } from '../../server/src/workspace/file-kinds';
import { findingsOf } from '../../server/src/workspace/findings';
import { Project } from '../../server/src/workspace/project';
import { ruleNamed } from '../../server/src/workspace/rules';
import { memoryDisk } from './memory';

const [PROJECT, HOME, MANAGED] = ['/work/shop', '/home/ada', '/managed'];
const FLAG = /^(?:executable|crlf|bom|utf-16|latin1|no final newline|unreadable|throws|link to .+)$/;

const absolute = (file) => path.posix.resolve(PROJECT, file.replace(/^~(?=\/)/, HOME));

function bytesOf({ text, flags }) {
  const unknown = flags.find((flag) => !FLAG.test(flag));
  if (unknown) throw new Error(`"${unknown}" is not a flag of a fixture's file.`);
  if (flags.includes('utf-16')) return Buffer.from(`\ufeff${text}`, 'utf16le');
  return Buffer.from(flags.includes('bom') ? `\ufeff${text}` : text, flags.includes('latin1') ? 'latin1' : 'utf8');
}

/** The disk of `memory.ts`, with the links, run bits and failures that the files' flags ask for. */
function diskOf(files) {
  const byPath = new Map(files.map((file) => [absolute(file.path), file]));
  const plain = memoryDisk(Object.fromEntries([...byPath].map(([place, file]) => [place, bytesOf(file)])));
  const flagsOf = (place) => byPath.get(place)?.flags ?? [];
  const targetOf = (place) =>
    flagsOf(place)
      .find((flag) => flag.startsWith('link to '))
      ?.slice('link to '.length);
  const realPath = (place) => {
    if (place === '/') return place;
    const folder = realPath(path.posix.dirname(place));
    const own = path.posix.join(folder, path.posix.basename(place));
    return targetOf(own) ? realPath(path.posix.resolve(folder, targetOf(own))) : own;
  };
  const has = (place, flag) => flagsOf(realPath(place)).includes(flag);
  const status = (place) => {
    const found = plain.status(realPath(place));
    if (byPath.get(place)?.path.endsWith('/')) return { ...found, kind: 'folder' };
    return found && { ...found, executable: has(place, 'executable') };
  };
  return {
    path: plain.path,
    realPath,
    status,
    list(folder) {
      const entries = has(folder, 'unreadable') ? 'unreadable' : plain.list(realPath(folder));
      if (typeof entries === 'string') return entries;
      return entries.map(({ name, kind }) => {
        const place = path.posix.join(realPath(folder), name);
        if (targetOf(place)) return { name, kind: status(place)?.kind ?? 'other', isLink: true };
        return { name, kind: byPath.get(place)?.path.endsWith('/') ? 'folder' : kind, isLink: false };
      });
    },
    read(file, maxBytes) {
      if (has(file, 'throws')) throw new Error('The disk failed.');
      const bytes = has(file, 'unreadable') ? 'unreadable' : plain.read(realPath(file));
      return typeof bytes !== 'string' && bytes.length > maxBytes ? 'too-large' : bytes;
    },
  };
}

function findingsIn(files) {
  const system = { platform: 'linux', home: HOME, env: {}, now: () => 0 };
  const unscanned = new Project(new FileStore(diskOf(files)), system, PROJECT, { managedDir: MANAGED });
  const project = runNow(unscanned.load([PROJECT]));
  const checked = filesToCheck(project, [PROJECT], true);
  const findings = checked.flatMap((file) => findingsOf(project, file));
  // The editor checks an open file before the workspace is scanned. No rule may throw then either.
  const isCrash = ({ rule }) => rule === 'internal-error';
  const early = findings.some(isCrash) ? [] : checked.flatMap((file) => findingsOf(unscanned, file));
  return [...findings, ...early.filter(isCrash)];
}

const shorten = (text) => (text.length > 120 ? `${text.slice(0, 60)}…${text.slice(-60)}` : text);

function describe(files, { file, span: { start, end }, rule, severity, message }) {
  const text = files.find((each) => absolute(each.path) === file)?.text ?? '';
  const before = text.slice(lineAt(text, start).start, start);
  const after = text.slice(end, lineAt(text, end).end);
  const excerpt = `${shorten(before)}«${shorten(text.slice(start, end))}»${shorten(after)}`.replaceAll('\n', '⏎');
  const heading = `${rule} ${severity} in ${file.replace(`${PROJECT}/`, '')}`;
  return [heading, excerpt, message].filter(Boolean).join('\n      ');
}

const matches = (expected, found) =>
  ['file', 'rule', 'severity'].every((key) => expected[key] === found[key]) &&
  ['start', 'end'].every((key) => expected.span[key] === found.span[key]) &&
  `${found.message}∎`.includes(expected.message);

/** The findings that a project marks and does not get, and those that it gets and does not mark. Empty if it passes. */
export function differencesIn({ rule: ownRule, files, half }) {
  const missing = files.flatMap(({ path: file, marks }) =>
    marks.map(({ start, end, rule = ownRule, severity = ruleNamed(rule).severity, message = '' }) => {
      return { file: absolute(file), span: { start, end }, rule, severity, message };
    }),
  );
  const comparedRules = new Set([ownRule, ...missing.map(({ rule }) => rule)]);
  const unexpected = [];
  for (const found of findingsIn(files)) {
    const index = missing.findIndex((expected) => matches(expected, found));
    if (index >= 0) missing.splice(index, 1);
    else if (half === 'fixed' || found.severity !== 'info' || comparedRules.has(found.rule)) unexpected.push(found);
  }
  return [
    ...missing.map((each) => `  - missing: ${describe(files, each)}`),
    ...unexpected.map((each) => `  + unexpected: ${describe(files, each)}`),
  ];
}
