import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { applyEdits } from '../../server/src/base/span';
import { hoverAt } from '../../server/src/features/editing/hover';
import { at, projectOf, viewOf, skillText } from '../support/memory';

const described = (description) => skillText(`description: ${description}`);
const findingsIn = (text) => findingsOf(projectOf({ [at('s')]: text }), at('s'));

describe('a vague description', () => {
  it.each([
    ['Hilft beim Schreiben', 'Hilft beim Schreiben. [Die Aufgabe, und woran sie arbeitet]. Verwenden, wenn ['],
    ["'Aide à écrire.'", 'Aide à écrire. [La tâche'],
    ['>\n  Helps with\n  stuff', 'Helps with stuff. [The task'],
    ['Helps with stuff # later', 'Helps with stuff. [The task'],
    ['帮助写作', '帮助写作。[任务及其对象]。当['],
    ['Converts CSV files. Fill this in later.', 'Converts CSV files. Fill this in later. [The task'],
    ['TODO', '[The task, and what it works on]. Use when ['],
  ])('gets blanks in its language, and stays reported until they are filled: %j', (written, start) => {
    const text = described(written);
    const [fix] = findingsIn(text).find(({ rule }) => rule === 'vague-description').fixes;
    const view = viewOf({ [at('s')]: applyEdits(text, fix.edits) });
    expect(view.skillAt(at('s')).description.slice(0, start.length)).toBe(start);
    expect(findingsOf(view.project, at('s')).map(({ message }) => message)).toEqual([
      expect.stringMatching(/contains the blank "\[.*\]"/),
    ]);
    expect(fix.snippet).toMatch(/\$\{1:\[.*\$\{3:\[/);
  });
});

describe('a blank that is still open', () => {
  const [WHEN, WHEN_NOT] = ['[the requests or situations]', '[similar requests]'];
  const SPECIFIC = 'Converts CSV, TSV, XLSX, ODS, Avro, ORC, JSONL, YAML and TOML ledgers to Parquet for DuckDB.';

  it.each([
    [`Converts CSV. Use when ${WHEN}. Not for ${WHEN_NOT}.`, WHEN, `\${1:${WHEN}}. Not for \${2:${WHEN_NOT}}`],
    [`${SPECIFIC} Not for ${WHEN_NOT}.`, WHEN_NOT, `\${1:${WHEN_NOT}}`],
    [`Wandelt die Tabellen um und prüft sie. Not for ${WHEN_NOT}.`, WHEN_NOT, `\${1:${WHEN_NOT}}`],
    [
      `Use when ${WHEN} cost $5 [net]. Not for ${WHEN_NOT}.`,
      WHEN,
      `\${1:${WHEN}} cost \\$5 [net]. Not for \${2:${WHEN_NOT}}`,
    ],
    [`>\n  Converts CSV. Use when ${WHEN}.\n  Not for ${WHEN_NOT}.`, WHEN, `\${1:${WHEN}}`],
    [`Converts CSV.\nwhen_to_use: Use when ${WHEN}.`, WHEN, `\${1:${WHEN}}`],
  ])('is named, and its fix selects it and changes nothing: %j', (written, blank, snippet) => {
    const text = described(written);
    const { message, fixes } = findingsIn(text).find(({ rule }) => rule === 'vague-description');
    expect(message).toContain(`still contains the blank "${blank}"`);
    expect(fixes).toMatchObject([{ snippet }]);
    expect(applyEdits(text, fixes[0].edits)).toBe(text);
  });
});

it('points from a near copy to the other skill', () => {
  const text = described('Moves the timestamps of an SRT subtitle file. Use when captions appear too early.');
  const project = projectOf({ [at('shift')]: text, [at('sync')]: text });
  expect(findingsOf(project, at('sync'))).toMatchObject([{ related: [{ file: at('shift') }] }]);
});

it('shows on hover what the model sees, its tokens and the closest skills, all as text', () => {
  const text = described('Lists overdue [invoices](https://example.com). Use when asked who has not paid.');
  const view = viewOf({
    [at('s')]: text,
    [at('dunning')]: described('Writes dunning letters for overdue invoices.'),
  });
  const { markdown } = hoverAt(view.project, at('s'), text.indexOf('overdue'));
  expect(markdown).toMatch(
    /~\d+ tokens[^]*> \\- s\\: Lists overdue \\\[invoices\\\][^]*- dunning\\: both mention \\"overdue/,
  );
});
