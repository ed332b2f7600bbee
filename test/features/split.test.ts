import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { lineEndOf } from '../../server/src/base/lines';
import { runNow } from '../../server/src/base/task';
import { applyEdits } from '../../server/src/base/span';
import { codeActionsAt } from '../../server/src/features/editing/code-actions';
import { extractSections } from '../../server/src/features/editing/extract-section';
import { inlayHintsIn } from '../../server/src/features/editing/inlay-hints';
import { pickedSplitPlan, splitOutline, splitPlan } from '../../server/src/features/editing/split';
import { sectionsToMove } from '../../server/src/splitting/movable-sections';
import { at, viewOf, skillText } from '../support/memory';
import { sandbox } from '../support/sandbox';

const FILE = at('s');
const BULK = 'This is one of the sentences that the section has about a post.\n'.repeat(30);
const CODE = `\`\`\`python\n${'total = price * count + shipping\n'.repeat(40)}\`\`\`\n`;
const table = (head: string, rows = 12) =>
  `| ${head} |\n| - | - |\n${'| one small thing | a longer text about that thing |\n'.repeat(rows)}`;
const projectWith = (body: string) => viewOf({ [FILE]: skillText('', '').replaceAll('\n', lineEndOf(body)) + body });
const titled = (sections: string) => `# Posts\n\nEdit the post.\n\n${sections}`;

/** The headings of the sections that a split to a very small size moves. */
const moved = (body: string, choices = {}) =>
  splitPlan(projectWith(body), FILE, { limit: 1, ...choices }).moved.map(({ heading }) => heading);

/** The body and the new files after such a split. */
function afterSplit(body: string) {
  const view = projectWith(body);
  const skill = view.skillAt(FILE);
  const excerpts = sectionsToMove(skill, { limit: 1, tokenizer: 'new', dynamicParts: [] });
  const { created, edits } = extractSections(view, skill, excerpts);
  const files = Object.fromEntries(created.map(({ file, text }) => [file.split('/').at(-1), text]));
  return { body: applyEdits(skill.text, edits).slice(skill.bodyStart), files };
}

describe('a split by itself', () => {
  it.each([
    ['Examples', BULK],
    ['8. Troubleshooting', BULK],
    ['API reference', BULK],
    ['Example 2: a rough prompt', BULK],
    ['Fehlerbehebung', BULK],
    ['Dépannage', BULK],
    ['Ejemplos', BULK],
    ['常见问题', BULK],
    ['使用例', BULK],
    ['Exporting', table('Flag | Description')],
    ['Zones', table('Zone | Towns', 20)],
    ['Invoices', CODE],
    ['Snippets', `\`\`\`md\n    \`\`\`sh\n    ls\n    \`\`\`\n${BULK}\`\`\``],
  ])('moves "%s"', (title, content) => expect(moved(titled(`## ${title}\n\n${content}`))).toEqual([title]));

  it.each([
    ['prose', `## Foreign currencies\n\n${BULK}`],
    ['a step', `## Step 2: Examples\n\n${BULK}`],
    ['a numbered step', `## 2. Rank examples\n\n${BULK}`],
    ['a step without a number', `## Collect examples\n\n${BULK}`],
    ['a German step', `## Beispiele sammeln\n\n${BULK}`],
    ['a part of a step', `## Workflow\n\n### Examples\n\n${BULK}`],
    ['a step below a reference heading', `## API\n\n### Step 1\n\n${BULK}`],
    ['a step that is mostly code', `## Migration\n\nRun this once.\n\n${CODE}`],
    ['steps that the opening puts in order', `Do these in this order.\n\n## Migration\n\n${CODE}`],
    ['the form of the answer', `## Output template\n\n${CODE}`],
    ['a table of decisions', `## Tickets\n\n${table('If | Action', 20)}`],
    ['a mandatory heading', `## Examples (MANDATORY)\n\n${BULK}`],
    ['examples that a rule refers to', `Always follow the examples below.\n\n## Examples\n\n${BULK}`],
    ['the examples below a rule', `## Examples\n\nYou must copy one.\n\n### Short\n\n${BULK}`],
    ['a rule in a comment in code', `## Examples\n\n${BULK}\n\`\`\`sh\n# NEVER push\n\`\`\``],
    ['a list of documents', `## References\n\n${BULK}\n- [Terms](terms.md)`],
    ['a reference by position', `## Examples\n\n${BULK}See the note above.`],
    ['a variable', `## Examples\n\n${BULK}$ARGUMENTS`],
    ['a comment', `## Examples\n\n<!-- Old. -->\n\n${BULK}`],
    ['a section in a comment', `Text <!--\n\n## Examples\n\n${BULK}\n-->`],
    ['a section in tags', `<background>\n## Examples\n\n${BULK}</background>`],
    ['generated text', `<!-- BEGIN API -->\n## API\n\n${BULK}\n<!-- END API -->`],
    ['a heading in a nested fence', `\`\`\`md\n\`\`\`sh\nls\n\`\`\`\n\n## Examples\n\n${BULK}\n## End\n\`\`\``],
    ['a language without cues', `## API\n\n${'Никогда не публикуй без разрешения.\n'.repeat(60)}`],
  ])('leaves %s', (_, sections) => expect(() => moved(titled(sections))).toThrow('No section can move'));

  it.each([
    'Every post must have a picture.',
    "- Don't publish.",
    'It is built in, and you do **not** declare it.',
    'It is built in, so do not declare it.',
    'A real post should be longer.',
    '> **Important:** ask Ann.',
    '**When not to use this skill:** for letters.',
    'No secrets may be printed.',
    'Every post has to match one of these.',
    'You are not to publish.',
    'It is essential that you cite sources.',
    'Remember to run the tests.',
    'Follow these examples exactly.',
    '**Required:** add a footer.',
    'You cannot skip the review.',
    'Start with the Index section below.',
    'Jeder Beitrag muss ein Bild haben.',
    'Das Bild ist zu prüfen.',
    'Rechtsprechung: keine Entscheidung aus Modellwissen zitieren.',
    'Ne publie jamais sans accord.',
    'Nunca publiques sin permiso.',
    '发布前必须确认。',
    '公開前に必ず確認する。',
  ])('leaves examples that say %j', (rule) =>
    expect(() => moved(titled(`## Examples\n\n${BULK}\n${rule}`))).toThrow('No section can move'),
  );

  it('does not take a product with "API" in its name for an API reference', () => {
    expect(moved(titled(`## Storage\n\n${BULK}\n## API Gateway\n\n${BULK}\n## FAQ\n\n${BULK}`))).toEqual(['FAQ']);
  });

  it('takes a second heading that holds the whole document for its title', () => {
    const body = `# /blog\n\nBackground.\n\n# Blog API\n\n## Drafts\n\n${BULK}\n## Authors\n\n${BULK}\n## Examples\n\n${BULK}`;
    expect(moved(body)).toEqual(['Examples']);
  });

  it('moves the largest section first, and no more than it takes', () => {
    expect(moved(titled(`## FAQ\n\n${BULK}\n## Examples\n\n${BULK}${BULK}`), { limit: 900 })).toEqual(['Examples']);
  });

  it.each([
    '<!--\n## Tidying up\n\nDelete all drafts.\n-->\n\n## Last\n\nSave it.',
    '<rules>\nNever publish.\n\n## More\n\nAsk.\n</rules>',
    '---\n\nNow begin with the post.',
  ])('leaves %j below the examples that it moves', (rest) => {
    expect(afterSplit(titled(`## Examples\n\n${BULK}\n${rest}`))).toEqual({
      body: titled(`## Examples\n\nSee [references/examples.md](references/examples.md).\n\n${rest}`),
      files: { 'examples.md': `## Examples\n\n${BULK}` },
    });
  });

  it.each(['\n', '\r\n'])('moves the subsections without a rule to one file, and names them in full (%j)', (eol) => {
    const long = 'The export is empty although the invoice has several positions';
    const saved = (text: string) => text.replaceAll('\n', eol);
    const [first, rule, last] = [`### ${long}\n\n${BULK}`, '### Locks\n\nNever delete one.\n', `### Totals\n\n${BULK}`];
    const opening = '## Troubleshooting\n\nThese are the known failures.\n\n';
    const pointer = `See [references/troubleshooting.md](references/troubleshooting.md) for:\n\n- ${long}\n- Totals\n`;
    expect(afterSplit(saved(titled(`${opening}${first}\n${rule}\n${last}`)))).toEqual({
      body: saved(titled(`${opening}${pointer}\n${rule}`)),
      files: { 'troubleshooting.md': saved(`## Troubleshooting\n\n${first}\n${last}`) },
    });
  });

  it.each([
    ['its bold labels', `**Letter** (one page, formal):\n\n${BULK}\n**Memo:**\n\n${BULK}`, ' for:\n\n- Letter\n- Memo'],
    ['its only subsection', `### Sample Dockerfile\n\n${BULK}`, ' for:\n\n- Sample Dockerfile'],
    ['no topics, if they are not all of it', `${CODE}\n### Types\n\n${BULK}\n### Units\n\n${BULK}`, '.'],
  ])('points to a section with %s', (_, content, ending) => {
    expect(afterSplit(titled(`## Templates\n\n${content}`)).body).toBe(
      titled(`## Templates\n\nSee [references/templates.md](references/templates.md)${ending}\n`),
    );
  });

  it('names a file after the parent too if its heading is not unique', () => {
    const tool = (name: string) => `## ${name}\n\n${BULK}\n### Common errors\n\n${BULK}\n`;
    const { files } = afterSplit(titled(tool('Hugo') + tool('Pandoc')));
    expect(Object.keys(files)).toEqual(['hugo-common-errors.md', 'pandoc-common-errors.md']);
  });

  it('keeps links to subheadings and reference-style links working', () => {
    const { body, files } = afterSplit(
      titled(`[A](#short), [b]\n\n## Examples\n\n### Short\n\n[c] ${BULK}\n[b]: b.txt\n\n## End\n\n[c]: c.txt\n`),
    );
    expect(body).toMatch(/\[A\]\(references\/examples\.md#short\)[^]*\n\[b\]: b\.txt\n/);
    expect(files['examples.md']).toContain('[c]: ../c.txt');
  });

  it("rewrites the links from the skill's other files to a subheading that moves", async () => {
    const folder = 'project/.claude/skills/s';
    const unaffected = '[a](../SKILL.md#examples) [b](../../t/SKILL.md#short) `[c](../SKILL.md#short)`\n';
    const { run, read } = sandbox({
      [`${folder}/SKILL.md`]: skillText('', titled(`## Examples\n\n### Short\n\n${BULK}\n### Grüße\n\n${BULK}`)),
      [`${folder}/README.md`]: '[a](./SKILL.md#short "Short")\r\n\r\n[b]: SKILL.md#gr%C3%BC%C3%9Fe\r\n',
      [`${folder}/references/api.md`]: `[d](../SKILL.md#short) ${unaffected}`,
    });
    await run('split', 's', '--to', '300', '--yes');
    expect(read(`${folder}/README.md`)).toBe(
      '[a](references/examples.md#short "Short")\r\n\r\n[b]: references/examples.md#gr%C3%BC%C3%9Fe\r\n',
    );
    expect(read(`${folder}/references/api.md`)).toBe(`[d](examples.md#short) ${unaffected}`);
  });

  it.each([
    ['Das ist einer der Sätze, die nicht von mir sind und für den Beitrag stehen.', 'Siehe ['],
    ["C'est une des phrases que les auteurs ont dans le texte pour la page.", 'Voir ['],
    ['Esta es una de las frases que los autores tienen para el texto y su página.', 'Consulta ['],
    ['这是关于文章的一句话。', '参见 ['],
    ['これは記事についての文です。', ') を参照。'],
  ])('writes the pointer in the language of %j', (sentence, pointer) => {
    expect(afterSplit(`# A\n\n${sentence}\n\n## FAQ\n\n${`${sentence}\n`.repeat(30)}`).body).toContain(pointer);
  });

  it('takes time in proportion to the number of sections', () => {
    function time(count: number) {
      const body = titled(`## Examples\n\n[Top](#posts) ${BULK}\n`.repeat(count));
      const start = process.cpuUsage();
      expect(moved(body)).toHaveLength(count);
      return process.cpuUsage(start).user;
    }
    expect(time(400)).toBeLessThan(25 * Math.max(time(40), 20_000));
  });
});

describe("the author's choices", () => {
  const body = titled(
    `## 🚀 Deploy\n\nShip it.\n\n### Notes\n\nA.\n\n## Examples\n\n### Notes\n\n${BULK}\n### Long\n\n${BULK}\n## Ask\n\n$ARGUMENTS`,
  );

  it.each([
    [{ move: ['## deploy'], limit: 5000 }, ['🚀 Deploy']],
    [{ move: ['Deploy', 'Deploy > Notes'] }, ['🚀 Deploy', 'Examples']],
    [{ move: ['Deploy'], keep: ['Examples'] }, ['🚀 Deploy']],
    [{ keep: ['Notes'] }, ['Long']],
  ])('%j move %j', (choices, headings) => expect(moved(body, choices)).toEqual(headings));

  it.each([
    [{ keep: ['Exampels'] }, 'Did you mean "Examples"?'],
    [{ move: ['Notes'] }, 'Write "🚀 Deploy > Notes" or "Examples > Notes".'],
    [{ move: ['Examples'], keep: ['Long'] }, '--keep protects "Long"'],
    [{ move: ['Ask'] }, 'would stop working'],
  ])('%j are refused', (choices, message) => expect(() => moved(body, choices)).toThrow(message));
});

describe('an oversized body', () => {
  function advice(sections: string) {
    const view = projectWith(titled(`## Workflow\n\n${BULK.repeat(12)}\n${sections}`));
    const finding = findingsOf(view.project, FILE).find(({ rule }) => rule === 'oversized-body');
    const fixes = codeActionsAt(view, FILE, finding.span).filter((each) => each.asPlan && each.finding);
    return { message: finding.message, fixes: fixes.map(({ title }) => title) };
  }

  it('offers only what a split would move', () => {
    const { message, fixes } = advice(`## Examples\n\n${BULK}`);
    expect(message).toContain('skillwright split');
    expect(fixes).toEqual(['Split off the reference material…', 'Move "Examples" to references/']);
  });

  it('offers no split if nothing would move', () => {
    expect(advice('').fixes).toEqual([]);
  });
});

describe('a split with a choice', () => {
  const BODY = titled(
    `## Steps\n\n${BULK.repeat(6)}\n## Examples\n\n### Typed\n\nUse $ARGUMENTS.\n\n### Short\n\n${BULK.repeat(3)}\n### Long\n\n${BULK.repeat(4)}`,
  );
  const textsOf = ({ steps }) => steps.map(({ path, tree }) => [path, String(tree[0].content)]);

  it('starts with the sections of a split by itself, and gives the same files and size', () => {
    const view = projectWith(BODY);
    const { before, after, files } = splitOutline(view, FILE);
    expect(files.map(({ ids }) => ids)).toEqual([['1 Short', '1 Long']]);
    const split = splitPlan(view, FILE);
    expect(split).toMatchObject({ before, after });
    const picked = files.flatMap(({ ids }) => ids.map((id) => ({ id })));
    expect(textsOf(pickedSplitPlan(view, FILE, picked))).toEqual(textsOf(split.plan));
  });

  it("writes the author's sentence, with the link in its place", () => {
    const plan = pickedSplitPlan(projectWith(BODY), FILE, [
      { id: '1 Steps', pointer: 'Before $& you post, read {link}.' },
    ]);
    expect(textsOf(plan).at(-1)[1]).toContain(
      '## Steps\n\nBefore $& you post, read [references/steps.md](references/steps.md).\n',
    );
  });

  it.each([
    [{ id: '1 Typed' }, 'cannot move'],
    [{ id: '2 Steps' }, 'no longer exists'],
    [{ id: '1 Steps', pointer: 'Read it.' }, 'must contain {link}'],
  ])('refuses %j', (section, reason) =>
    expect(() => pickedSplitPlan(projectWith(BODY), FILE, [section])).toThrow(reason),
  );
});

describe('inlay hints', () => {
  const hintsIn = (body: string) => runNow(inlayHintsIn(projectWith(body).project, FILE));

  it('leave a small skill alone', () => expect(hintsIn(titled(`## Steps\n\n${BULK}`))).toEqual([]));

  it.each(['\n', '\r\n'])('stand at the end of each heading, with the line end %j', (eol) => {
    const body = titled(`## Steps\n\n${BULK.repeat(7)}\n\`\`\`sh\n# no heading\n\`\`\`\n`).replaceAll('\n', eol);
    const { text } = projectWith(body).skillAt(FILE);
    const lines = hintsIn(body).map(({ offset }) => text.slice(0, offset).split('\n').at(-1));
    expect(lines).toEqual(['---', '# Posts', '## Steps']);
  });

  it('mark the word at which 5,000 tokens are used up', () => {
    const body = BULK.repeat(14);
    const skill = projectWith(body).skillAt(FILE);
    const { offset } = hintsIn(body).find(({ label }) => label.includes('compaction'))!;
    const kept = splitOutline(projectWith(skill.text.slice(skill.bodyStart, offset)), FILE).before;
    expect(Math.abs(kept - 5000)).toBeLessThan(4);
  });
});
