import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { hoverAt } from '../../server/src/features/editing/hover';
import { at, projectOf, skillText } from '../support/memory';

const described = (description) => skillText(`description: ${description}`);
const findingsOf = (text) => projectOf({ [at('s')]: text }).findings(at('s'));

function rivals(skills) {
  const project = projectOf(
    Object.fromEntries(Object.entries(skills).map(([name, text]) => [at(name), described(text)])),
  );
  return Object.keys(skills).filter((name) =>
    project.findings(at(name)).some(({ rule }) => rule === 'overlapping-description'),
  );
}

describe('a vague description', () => {
  it('is told which of its words say nothing, and what it lacks', () => {
    expect(findingsOf(described('Powerful marketing helper'))[0].message).toBe(
      'Vague description: "marketing" is only a wide field; "powerful" and "helper" fit almost any skill. ' +
        'The model cannot tell when to pick this skill. Say what it does and to what, when to use it and when not to.',
    );
  });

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
    const [fix] = findingsOf(text).find(({ rule }) => rule === 'vague-description').fixes;
    const project = projectOf({ [at('s')]: applyEdits(text, fix.edits) });
    expect(project.skillAt(at('s')).description.slice(0, start.length)).toBe(start);
    expect(project.findings(at('s')).map(({ message }) => message)).toEqual([
      expect.stringMatching(/^The blank "\[.*\]" is not filled in/),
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
    const { message, fixes } = findingsOf(text).find(({ rule }) => rule === 'vague-description');
    expect(message).toContain(`The blank "${blank}" is not filled in.`);
    expect(fixes).toMatchObject([{ snippet }]);
    expect(applyEdits(text, fixes[0].edits)).toBe(text);
  });
});

it.each([
  'Applies the Acme tone of voice. Use for any text, apart from logs.',
  'Applies the Acme tone of voice. Use for any text. Leaves source code alone.',
  'Applies the Acme tone of voice. Use for any text. For legal letters, use acme-legal.',
])('takes other words for a boundary: %s', (description) => expect(findingsOf(described(description))).toEqual([]));

describe('overlapping descriptions', () => {
  it.each([
    {
      'commit-helper': 'Writes a commit message from the staged diff. Use when committing.',
      'git-commit': 'Drafts commit messages for staged changes in git. Use before a commit.',
    },
    {
      'invoice-check': 'Checks supplier invoices for wrong VAT and missing fields. Use when an invoice arrives.',
      'bill-audit': 'Audits a bill from a supplier for VAT mistakes. Use before paying.',
    },
  ])('finds two that draw the same requests in other words', (skills) =>
    expect(rivals(skills)).toEqual(Object.keys(skills)),
  );

  it.each([
    Object.fromEntries(
      ['Go', 'Rust', 'Python'].map((language) => [
        `scan-${language.toLowerCase()}`,
        `Scans ${language} sources for injection flaws, leaked secrets and unsafe calls. Use before a release.`,
      ]),
    ),
    {
      'create-runbook': 'Creates a runbook for a pager alert, with rollback steps. Use when an alert is added.',
      'review-runbook': 'Reviews a runbook for a pager alert, with rollback steps. Use when an alert is added.',
    },
  ])('leaves a family alone', (skills) => expect(rivals(skills)).toEqual([]));
});

it('shows on hover what the model sees, its tokens and the closest skills, all as text', () => {
  const text = described('Lists overdue [invoices](https://example.com). Use when asked who has not paid.');
  const project = projectOf({
    [at('s')]: text,
    [at('dunning')]: described('Writes dunning letters for overdue invoices.'),
  });
  const { markdown } = hoverAt(project, at('s'), text.indexOf('overdue'));
  expect(markdown).toMatch(
    /~\d+ tokens[^]*> \\- s\\: Lists overdue \\\[invoices\\\][^]*- dunning\\: both speak of \\"overdue/,
  );
});
