// Takes each rule's example from its fixtures, so that the documentation shows only what the tests have checked.
import { writeFileSync } from 'node:fs';
import { FILE_HEADER, readFixtures, SKILL_FOLDER, stripMarks } from '../test/support/fixture-format.mjs';

/** One half of an example as a reader sees it. A file is named by a line such as `==> hooks/hooks.json <==`. */
function textOf({ shown }) {
  const lines = shown.map((line) => {
    const [, file, flags] = FILE_HEADER.exec(line) ?? [];
    return file ? `==> ${file.replace('<skill>', SKILL_FOLDER)}${flags ? ` (${flags})` : ''} <==` : line;
  });
  return stripMarks(lines.join('\n'))
    .text.replace(/%\{(U\+\w+)\}/g, '<$1>')
    .replace(/%\{(\d+) x ([^}]*)\}/g, (_, count, piece) => `${piece.replaceAll('%n', '1')}… (${count} times) `)
    .replace(/%\{\}[\w-]*/g, '…') // A key that is split to keep it from secret scanners is not shown either.
    .replaceAll('⏎', '\n')
    .replace(/ +$/gm, '');
}

export function generateExamples() {
  const projects = readFixtures();
  const examples = {};
  for (const [index, project] of projects.entries())
    if (project.half === 'reported')
      examples[project.rule] ??= { bad: textOf(project), good: textOf(projects[index + 1]) };
  writeFileSync(
    'server/src/features/check/examples.generated.mjs',
    `export const EXAMPLES = ${JSON.stringify(examples)};\n`,
  );
}
