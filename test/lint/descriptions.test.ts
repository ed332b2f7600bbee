import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { applyEdits } from '../../server/src/base/span';
import { hoverAt } from '../../server/src/features/editing/hover';
import { at, projectOf, viewOf, skillText } from '../support/memory';

const described = (description) => skillText(`description: ${description}`);
const findingsIn = (text) => findingsOf(projectOf({ [at('s')]: text }), at('s'));

const overlapsIn = (files) => {
  const project = projectOf(files);
  return Object.keys(files).flatMap((file) =>
    findingsOf(project, file).filter(({ rule }) => rule === 'overlapping-description'),
  );
};
const overlapsOf = (skills) =>
  overlapsIn(Object.fromEntries(Object.entries(skills).map(([name, text]) => [at(name), described(text)])));
const severitiesOf = (skills) => overlapsOf(skills).map(({ severity }) => severity);

describe('a vague description', () => {
  it.each([
    ['Helps with emails', 'warning'],
    ['Hilft beim Testen', 'warning'],
    ['Full autonomous execution from idea to working code', 'warning'],
    ['Use this for general tasks.', 'warning'],
    ['Explains what a piece of code does, line by line.', 'info'],
    ['Verify that a change really works before you claim completion', 'info'],
  ])('is a warning only where common words cannot be one definite task: %s', (text, severity) =>
    expect(findingsIn(described(text))).toMatchObject([{ rule: 'vague-description', severity }]),
  );

  it('is told which of its words say nothing, and what it lacks', () => {
    expect(findingsIn(described('Powerful marketing helper'))[0].message).toBe(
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
    const [fix] = findingsIn(text).find(({ rule }) => rule === 'vague-description').fixes;
    const view = viewOf({ [at('s')]: applyEdits(text, fix.edits) });
    expect(view.skillAt(at('s')).description.slice(0, start.length)).toBe(start);
    expect(findingsOf(view.project, at('s')).map(({ message }) => message)).toEqual([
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
    const { message, fixes } = findingsIn(text).find(({ rule }) => rule === 'vague-description');
    expect(message).toContain(`The blank "${blank}" is not filled in.`);
    expect(fixes).toMatchObject([{ snippet }]);
    expect(applyEdits(text, fixes[0].edits)).toBe(text);
  });
});

it.each([
  'Applies the Acme tone of voice. Use for any text, apart from logs.',
  'Applies the Acme tone of voice. Use for any text. Leaves source code alone.',
  'Applies the Acme tone of voice. Use for any text. For legal letters, use acme-legal.',
])('takes other words for a boundary: %s', (description) => expect(findingsIn(described(description))).toEqual([]));

it.each([
  ['Applies the Acme tone of voice. Use for any text.', ['missing-boundary']],
  ['Applies the Acme tone of voice. Always use this skill.', ['missing-boundary']],
  ['Setzt den Acme-Stil um. Für alle Texte verwenden.', ['missing-boundary']],
  ['Finds data races. Use when writing any async code.', []],
  ['Finds data races. Always use this skill before a release.', []],
  ['Audits Helm charts. Use for any request like "is this chart safe".', []],
  ['Compresses any file. Use when a ZIP archive is needed.', []],
])('asks for a boundary only after a trigger that nothing narrows: %s', (text, rules) =>
  expect(findingsIn(described(text)).map(({ rule }) => rule)).toEqual(rules),
);

describe('overlapping descriptions', () => {
  const SHIFT = 'Moves the timestamps of an SRT subtitle file. Use when captions appear too early or too late.';
  const SYNC = 'Shifts the timestamps of an SRT subtitle file. Use when captions appear too late or too early.';
  const quoting = (first, second = first) => ({
    changelog: `Drafts the changelog from merged pull requests. ${first}`,
    publish: `Uploads a signed tarball to the registry. ${second}`,
  });

  it('warns once about a near copy, and points to the other skill', () =>
    expect(overlapsOf({ shift: SHIFT, sync: SYNC })).toMatchObject([
      {
        file: at('sync'),
        severity: 'warning',
        message: expect.stringContaining('This skill and "shift" have nearly the same description.'),
        related: [{ file: at('shift') }],
      },
    ]));

  it('warns about a copy in which one common word differs', () =>
    expect(severitiesOf({ one: `${SHIFT} Takes a folder.`, two: `${SHIFT} Takes a directory.` })).toEqual(['warning']));

  it('warns about each further copy', () =>
    expect(severitiesOf({ one: SHIFT, two: SHIFT, three: SHIFT })).toEqual(['warning', 'warning']));

  it('reports a pair on the skill of the project, not on the personal one', () =>
    expect(overlapsIn({ [at('sync', '/h')]: described(SYNC), [at('shift')]: described(SHIFT) })).toMatchObject([
      { file: at('shift') },
    ]));

  it.each([
    ['Use when the user says "cut a release".', undefined, 'cut a release'],
    ["Triggers on 'Cut the release', 'what's new'.", 'Use when asked to “cut a release.”', 'cut a release'],
    ['Use when the user says "ship it".', undefined, 'ship it'],
    ['Use when the user says "review my code".', undefined, 'review my code'],
    ['Use when the user asks "what did I do yesterday".', undefined, 'what did I do yesterday'],
    ['Use when the user says "deploy".', undefined, 'deploy'],
    ['Use for requests, e.g. "prepare the release". Not for hotfixes.', undefined, 'prepare the release'],
    ['Use when the user says 「新しい版を公開して」.', undefined, '新しい版を公開して'],
  ])('warns once about a phrase that both quote: %s', (first, second, phrase) =>
    expect(overlapsOf(quoting(first, second))).toMatchObject([
      { severity: 'warning', message: expect.stringContaining(`both trigger on "${phrase}".`) },
    ]),
  );

  it('finds a shared phrase in German', () =>
    expect(
      severitiesOf({
        mahnung: 'Schreibt Mahnungen an säumige Kunden. Verwenden, wenn der Nutzer „offene Rechnungen prüfen“ sagt.',
        abgleich: 'Gleicht den Kontoauszug mit den Belegen ab. Verwenden bei „offene Rechnungen prüfen“.',
      }),
    ).toEqual(['warning']));

  it.each([
    ['a generic phrase', 'Use when the user says "help me", "do it" or "get started".'],
    ['a product', 'Use when the user mentions "GitHub Actions".'],
    ['a file name', 'Use when the user mentions "package.json".'],
    ['a quotation that is no trigger', 'Adds a "release date" line.'],
    ['a phrase that both rule out', 'Does not trigger on "revert the release".'],
    ['a phrase that one rules out', 'Use on "cut a release".', 'Use for uploads; never for "cut a release".'],
    ['a pointer to the other', 'Use on "cut a release".', 'Use on "cut a release". Run /changelog first.'],
  ])('ignores %s', (...[, first, second]) => expect(overlapsOf(quoting(first, second))).toEqual([]));

  it('ignores a phrase that a whole collection quotes', () => {
    const subjects = ['invoices', 'contracts', 'timesheets', 'receipts', 'payslips'];
    const skills = subjects.map((each, index) => [`s${index}`, `Files ${each}. Use on "office paperwork".`]);
    expect(overlapsOf(Object.fromEntries(skills))).toEqual([]);
  });

  it.each([
    quoting(
      'Use on "list merges", "write notes", "what changed", "draft notes" or "cut a release".',
      'Use on "sign it", "upload tarball", "push the tag", "bump version" or "cut a release".',
    ),
    {
      'commit-helper': 'Writes a commit message from the staged diff. Use when committing.',
      'git-commit': 'Drafts commit messages for staged changes in git. Use before a commit.',
    },
    {
      'invoice-check': 'Checks supplier invoices for wrong VAT and missing fields. Use when an invoice arrives.',
      'bill-audit': 'Audits a bill from a supplier for VAT mistakes. Use before paying.',
    },
  ])('gives an info for shared words, or one phrase of many: %j', (skills) =>
    expect(severitiesOf(skills)).toEqual(['info']),
  );

  const family = (members, text) =>
    Object.fromEntries(members.map((member) => [`s-${member.toLowerCase()}`, text.replace('%', member)]));
  it.each([
    family(['Go', 'Rust', 'Python'], 'Scans % sources for injection flaws and leaked secrets. Use before a release.'),
    family(['Go', 'Swift'], 'Runs the unit tests of a % module with coverage. Use when asked to "run the tests".'),
    family(['18', '19'], 'Upgrades hooks, refs and context providers to React %. Use when asked to "upgrade hooks".'),
    family(
      ['staging', 'sandbox'],
      'Rolls the Helm chart out to the % cluster and watches the pods. Use after a merge.',
    ),
    family(['Create', 'Review'], '%s a runbook for a pager alert, with rollback steps. Use when an alert is added.'),
    family(['Enable', 'Disable'], '%s a LaunchDarkly feature flag in an environment. Use when a rollout changes.'),
    {
      'csv-to-json': 'Converts CSV files to JSON records with typed columns. Use when a table must be converted.',
      'json-to-csv': 'Converts JSON records to CSV files with typed columns. Use when a table must be converted.',
    },
    {
      'pytest-runner': 'Runs Pytest with fixtures and markers. Use when asked to "run the tests".',
      'cargo-runner': 'Builds a Cargo workspace and checks each crate. Use when asked to "run the tests".',
    },
    {
      deploy: 'Ships an llmux preview through CI and refreshes the brew tap. Use on "deploy" or "preview build".',
      release: 'Ships a stable llmux version through CI and refreshes the brew tap. Use on "release" or "tag it".',
    },
    { 'subtitle-shift': SHIFT, 'subtitle-sync': `${SYNC} For a fixed offset, use subtitle-shift.` },
  ])('leaves siblings alone that the model can tell apart: %j', (skills) => expect(overlapsOf(skills)).toEqual([]));

  it.each([
    ['Use the shift skill on $ARGUMENTS.', 0],
    ['Add the offset to each cue.', 1],
  ])('leaves a command alone only if it wraps the skill: %s', (body, count) =>
    expect(
      overlapsIn({
        [at('shift')]: described(SHIFT),
        '/p/.claude/commands/captions.md': `---\ndescription: ${SHIFT}\n---\n${body}\n`,
      }),
    ).toHaveLength(count),
  );
});

it('shows on hover what the model sees, its tokens and the closest skills, all as text', () => {
  const text = described('Lists overdue [invoices](https://example.com). Use when asked who has not paid.');
  const view = viewOf({
    [at('s')]: text,
    [at('dunning')]: described('Writes dunning letters for overdue invoices.'),
  });
  const { markdown } = hoverAt(view.project, at('s'), text.indexOf('overdue'));
  expect(markdown).toMatch(
    /~\d+ tokens[^]*> \\- s\\: Lists overdue \\\[invoices\\\][^]*- dunning\\: both speak of \\"overdue/,
  );
});
