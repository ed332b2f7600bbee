import { describe, expect, it } from 'vitest';
import { stalePathFixes } from '../../server/src/features/navigation/stale-paths';
import { definitionAt, symbolAt, usesOf, workspaceSymbols } from '../../server/src/features/navigation/symbols';
import { at, projectOf, skillText } from '../support/memory';
import { afterEdits, afterMove, afterRename, pointAt } from '../support/navigation';

const [BILL, OTHER] = [at('bill'), at('other')];
const inBill = (name) => `/p/.claude/skills/bill/${name}`;
const CLERK = '/p/.claude/agents/clerk.md';
const SETTINGS = '/p/.claude/settings.json';
const PROJECT = {
  [BILL]: skillText('name: bill # mine'),
  [inBill('scripts/sum.py')]: '',
  [inBill('references/terms.md')]: '# Terms\n\n## Late\n\n## Late\n',
  [CLERK]: '---\nname: clerk\ndescription: Books receipts.\n---\n',
};
const withBody = (body, fields = '') => ({ ...PROJECT, [OTHER]: skillText(fields, body) });
const hooks = (command, event = 'Stop', matcher = undefined) =>
  JSON.stringify({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] } });

const MARKETPLACE = {
  '/p/.claude-plugin/marketplace.json': JSON.stringify({
    name: 'm',
    plugins: ['shop', 'bank'].map((name) => ({ name, source: `./plugins/${name}` })),
  }),
  '/p/plugins/shop/.claude-plugin/plugin.json': '{ "name": "shop", "skills": ["./skills/bill"] }',
  '/p/plugins/shop/skills/bill/SKILL.md': skillText('name: bill', 'Run `sh ${CLAUDE_PLUGIN_ROOT}/skills/bill/run.sh`.'),
  '/p/plugins/shop/skills/bill/run.sh': '',
  '/p/plugins/shop/agents/clerk.md': '---\nname: clerk\ndescription: Books.\nskills: [bill]\n---\n',
  '/p/plugins/shop/hooks/hooks.json': hooks('sh "${CLAUDE_PLUGIN_ROOT}"/skills/bill/run.sh'),
  '/p/plugins/bank/.claude-plugin/plugin.json': '{ "name": "bank" }',
  '/p/plugins/bank/skills/bill/SKILL.md': skillText('name: bill'),
  '/p/plugins/bank/commands/pay.md': 'Run /bill, then /shop:bill with the `shop:clerk` agent.\n',
  '/p/README.md': 'Try /shop:bill or /bill. See [it](plugins/shop/skills/bill/SKILL.md).\n',
};

describe('renaming a skill', () => {
  it.each([
    'Run /bill now, or (/bill).',
    'Run `/bill 42`.',
    '```\n/bill 42\n```',
    'Use the `bill` skill, or Skill("bill").',
    '- **Clean up**: use `bill` skill.',
    '- **/bill**, the **bill** skill\n- /bill: writes one',
    'Use $bill for that.',
    'See [it](../bill/SKILL.md#top) and [that][a].\r\n\r\n[a]: ../bill/references/terms.md\r\n',
    'Run `python .claude/skills/bill/scripts/sum.py > .claude/skills/bill/out/new.txt`.',
    'Run `python ${CLAUDE_PROJECT_DIR}/.claude/skills/bill/scripts/sum.py`.',
    'Run `python ${CLAUDE_SKILL_DIR}/../bill/scripts/*.py`.',
  ])('changes %j', (body) => {
    const after = afterRename(withBody(body), BILL, 'name: bill', 'invoice');
    expect(after[OTHER]).toBe(skillText('', body.replaceAll('bill', 'invoice')));
    expect(after[at('invoice')]).toBe(skillText('name: invoice # mine'));
  });

  it.each([
    'Set `bill` to 1.',
    'Ask the bill skill.',
    'Call `GET /bill`.',
    '```js\napp.get("/bill")\n```',
    '```sh\necho $bill\n```',
  ])('asks before it changes %j', (body) => {
    const renamed = (agrees) => afterRename(withBody(body), BILL, 'name: bill', 'invoice', agrees)[OTHER];
    expect([renamed(false), renamed(true)]).toEqual(
      [body, body.replace('bill', 'invoice')].map((each) => skillText('', each)),
    );
  });

  it.each(['Send the bill.', 'Open src/bill/x.ts, /bill/x and https://a.example/bill.', 'Run /billing and /bill-all.'])(
    'never changes %j',
    (body) => expect(afterRename(withBody(body), BILL, 'name: bill', 'invoice', true)[OTHER]).toBe(skillText('', body)),
  );

  it('starts from a call or a path as well', () => {
    const contents = withBody('Run /bill, and read [it](../bill/references/terms.md).');
    const wanted = afterRename(contents, BILL, 'name: bill', 'invoice');
    for (const text of ['Run /bill', '(../bill']) expect(afterRename(contents, OTHER, text, 'invoice')).toEqual(wanted);
  });

  it("follows each path in a hook, a permission rule and a subagent's tools", () => {
    const files = (name) => {
      const script = `/.claude/skills/${name}/scripts/sum.py`;
      return {
        [SETTINGS]: hooks(`"$CLAUDE_PROJECT_DIR"${script} && "$CLAUDE_PROJECT_DIR"${script}`),
        '/p/.claude/settings.local.json': JSON.stringify({ permissions: { deny: [`Edit(${script})`] } }),
        [CLERK]: `---\nname: clerk\ntools: Read, Bash(.${script})\n---\n`,
      };
    };
    expect(afterRename({ ...PROJECT, ...files('bill') }, BILL, 'name: bill', 'fee')).toMatchObject(files('fee'));
  });

  it('keeps a personal skill hidden from the model', () => {
    const contents = {
      [at('bill', '/h')]: skillText('name: bill'),
      '/h/.claude/settings.json': '{"skillOverrides":{"bill":"off"}}',
    };
    expect(afterRename(contents, at('bill', '/h'), 'name: bill', 'invoice')['/h/.claude/settings.json']).toContain(
      '"invoice":"off"',
    );
  });

  it("follows a plugin's skill, and leaves its namesake in another plugin alone", () => {
    const after = afterRename(MARKETPLACE, '/p/plugins/shop/skills/bill/SKILL.md', 'name: bill', 'invoice');
    const ofShop = Object.entries(after).filter(([file]) => file.includes('/shop/'));
    expect(JSON.stringify(ofShop)).not.toContain('bill');
    expect(after['/p/plugins/bank/commands/pay.md']).toContain('Run /bill, then /shop:invoice');
    expect(after['/p/README.md']).toBe('Try /shop:invoice or /bill. See [it](plugins/shop/skills/invoice/SKILL.md).\n');
  });

  it("follows a skill in another agent's folder, and leaves its copy alone", () => {
    const file = '/p/.agents/skills/bill/SKILL.md';
    const contents = {
      ...withBody('Run /bill.'),
      [file]: skillText('name: bill'),
      '/p/.agents/skills/bill/agents/openai.yaml': 'interface:\n  default_prompt: "Use $bill to write one."\n',
      '/p/.codex/config.toml':
        '[[skills.config]]\npath = ".agents/skills/bill/SKILL.md"\n[[skills.config]]\nname = "bill"\n',
      '/p/.gemini/settings.json': '{ "skills": { "disabled": ["old", "bill"] } }',
      '/p/AGENTS.md': 'Use $bill.\n',
    };
    const after = afterRename(contents, file, 'name: bill', 'invoice');
    expect(after['/p/AGENTS.md']).toBe('Use $invoice.\n');
    expect(after['/p/.codex/config.toml']).toBe(contents['/p/.codex/config.toml'].replaceAll('bill', 'invoice'));
    expect(after['/p/.gemini/settings.json']).toContain('["old", "invoice"]');
    expect(after['/p/.agents/skills/invoice/agents/openai.yaml']).toContain('$invoice');
    expect(after[OTHER]).toBe(contents[OTHER]);
  });

  it('renames a skill that is a whole plugin, and keeps the name of that plugin', () => {
    const marketplace = (folder) => JSON.stringify({ name: 'm', plugins: [{ name: 'shop', source: `./${folder}` }] });
    const files = (name) => ({
      '/p/.claude-plugin/marketplace.json': marketplace(name),
      [`/p/${name}/SKILL.md`]: skillText(`name: ${name}`),
      '/p/README.md': `Run /shop:${name}.`,
      '/p/CHANGELOG.md': 'Added /shop:bill.',
    });
    expect(afterRename(files('bill'), '/p/bill/SKILL.md', 'name: bill', 'fee', true)).toEqual(files('fee'));
  });

  it('quotes a name that YAML would take for something else', () => {
    expect(afterRename(PROJECT, BILL, 'name: bill', '2027')[at('2027')]).toContain('name: "2027" # mine');
  });

  it.each([
    ['other', 'already exists'],
    ['close', 'already has the name "close"'],
    ['../up', 'Spaces, dots and slashes'],
  ])('refuses the name %s', (name, message) => {
    const contents = { ...withBody(''), '/p/.claude/commands/close.md': 'Close.\n' };
    expect(() => afterRename(contents, BILL, 'name: bill', name)).toThrow(message);
  });
});

describe('renaming a subagent or a command', () => {
  it('follows a subagent into fields, rules, hooks and text', () => {
    const contents = {
      ...withBody(
        'Ask @agent-clerk, the `clerk` subagent, with subagent_type: "clerk".',
        'agent: clerk\nallowed-tools: Agent(Plan, clerk)',
      ),
      [SETTINGS]: hooks('true', 'SubagentStop', 'Plan|clerk'),
    };
    const after = afterRename(contents, OTHER, 'agent: clerk', 'teller');
    expect(JSON.stringify(Object.values(after))).not.toContain('clerk');
    expect(after[CLERK]).toContain('name: teller');
  });

  it("keeps the prefix of a plugin's subagent", () => {
    const after = afterRename(MARKETPLACE, '/p/plugins/shop/agents/clerk.md', 'name: clerk', 'teller');
    expect(after['/p/plugins/bank/commands/pay.md']).toContain('`shop:teller` agent');
  });

  it("renames a command's file, and follows it into a subfolder", () => {
    const contents = { ...withBody('Run /close.'), '/p/.claude/commands/close.md': 'Close.\n' };
    expect(afterRename(contents, OTHER, '/close', 'end')).toMatchObject({
      '/p/.claude/commands/end.md': 'Close.\n',
      [OTHER]: skillText('', 'Run /end.'),
    });
    const nested = afterMove(contents, '/p/.claude/commands/close.md', '/p/.claude/commands/books/close.md');
    expect(nested[OTHER]).toContain('Run /books:close.');
    expect(afterMove(nested, '/p/.claude/commands/books', '/p/.claude/commands/year')[OTHER]).toContain(
      'Run /year:close.',
    );
  });
});

describe('moving files', () => {
  it('corrects the links of a document that moves to another depth, and nothing that is not its own', () => {
    const text = (up) =>
      `[a](${up}SKILL.md) ![b](<${up}my map.png>) [c](${up}my%20map.png) [d](#x)\nRun \`python scripts/sum.py src/a.csv\`.\n\`[e](../SKILL.md)\`\n`;
    const contents = { ...PROJECT, [inBill('my map.png')]: '', [inBill('references/terms.md')]: text('../') };
    const to = inBill('references/law/terms.md');
    expect(afterMove(contents, inBill('references/terms.md'), to, true)[to]).toBe(text('../../'));
  });

  it('encodes a space in a link, and quotes it in a command', () => {
    const contents = {
      ...PROJECT,
      [BILL]: skillText('', '[sum.py](./scripts/sum.py), `python scripts/sum.py -v`'),
      [SETTINGS]: hooks('python $CLAUDE_PROJECT_DIR/.claude/skills/bill/scripts/sum.py'),
    };
    const after = afterMove(contents, inBill('scripts/sum.py'), inBill('scripts/add up.py'));
    expect(after[BILL]).toContain('[add up.py](./scripts/add%20up.py), `python "scripts/add up.py" -v`');
    expect(after[SETTINGS]).toBe(hooks('python $CLAUDE_PROJECT_DIR/".claude/skills/bill/scripts/add up.py"'));
  });

  it('follows a folder into grants, globs and install paths', () => {
    const text = (folder) =>
      skillText(
        `allowed-tools: Bash(python ${folder}/sum.py:*)`,
        `Read ${folder}/*.py, or ~/.claude/skills/bill/${folder}/sum.py.`,
      );
    expect(afterMove({ ...PROJECT, [BILL]: text('scripts') }, inBill('scripts'), inBill('lib/bin'))[BILL]).toBe(
      text('lib/bin'),
    );
  });

  it("asks before it changes a bare name, which may be that of the user's file", () => {
    const contents = { ...withBody('Read `notes.md`.'), '/p/notes.md': '' };
    const moved = (agrees) => afterMove(contents, '/p/notes.md', '/p/log.md', agrees)[OTHER];
    expect([moved(false), moved(true)]).toEqual([contents[OTHER], skillText('', 'Read `log.md`.')]);
  });

  it('follows a plugin in its marketplace, and a skill into another plugin', () => {
    const after = afterMove(MARKETPLACE, '/p/plugins/shop', '/p/store');
    expect(after['/p/.claude-plugin/marketplace.json']).toContain('"./store"');
    for (const file of ['hooks/hooks.json', 'skills/bill/SKILL.md', '.claude-plugin/plugin.json'])
      expect(after[`/p/store/${file}`]).toBe(MARKETPLACE[`/p/plugins/shop/${file}`]);

    const handed = afterMove(MARKETPLACE, '/p/plugins/shop/skills/bill', '/p/plugins/bank/skills/fee');
    expect(handed['/p/README.md']).toContain('Try /bank:fee');
    expect(handed['/p/plugins/bank/skills/fee/SKILL.md']).toBe(
      skillText('name: fee', 'Run `sh ${CLAUDE_PLUGIN_ROOT}/skills/fee/run.sh`.'),
    );
  });

  it("follows a plugin below its marketplace's pluginRoot", () => {
    const file = '/p/.claude-plugin/marketplace.json';
    const text = (source) =>
      JSON.stringify({ name: 'm', metadata: { pluginRoot: './plugins' }, plugins: [{ name: 'shop', source }] });
    expect(afterMove({ ...MARKETPLACE, [file]: text('shop') }, '/p/plugins/shop', '/p/plugins/store')[file]).toBe(
      text('store'),
    );
  });

  it('renames a file from a path, and keeps its extension', () => {
    const after = afterRename(withBody('Read [it](../bill/references/terms.md#late).'), OTHER, 'terms', 'law');
    expect(after[OTHER]).toContain('(../bill/references/law.md#late)');
    expect(after).toHaveProperty([inBill('references/law.md')]);
  });
});

describe('a path that a rename outside the editor has left behind', () => {
  it.each([
    ['[a](../bill/references/old.md)', '../bill/references/terms.md'],
    ['[a](../gone/scripts/sum.py)', '../bill/scripts/sum.py'],
    ['`python .claude/skills/bill/sum.py`', '.claude/skills/bill/scripts/sum.py'],
  ])('%s gets a fix that names the new file', (body, meant) => {
    const contents = withBody(`${body} and ${body}`);
    const project = projectOf(contents);
    const [, start] = pointAt(contents, OTHER, body.slice(0, -2));
    const [one, all] = stalePathFixes([project], OTHER, { start, end: start });
    expect(one.title).toBe(`Change to ${meant}`);
    expect(afterEdits(contents, project, all.edits)[OTHER].split(meant)).toHaveLength(3);
  });

  it('gets none that names a file which is in use already', () => {
    const contents = withBody('[a](../bill/references/old.md) [b](../bill/references/terms.md)');
    const [, start] = pointAt(contents, OTHER, 'old');
    expect(stalePathFixes([projectOf(contents)], OTHER, { start, end: start })).toEqual([]);
  });
});

describe('navigation', () => {
  it('goes to the second heading of a name, and finds the links to it', () => {
    const contents = withBody('[a](../bill/references/terms.md#late-1) [b](../bill/references/terms.md#late)');
    const project = projectOf(contents);
    const { file, span } = definitionAt(project, ...pointAt(contents, OTHER, '#late-1'));
    expect(span.start).toBe(contents[file].lastIndexOf('## Late'));
    expect(usesOf([project], symbolAt(project, file, span.start)).map(({ reference }) => reference.name)).toEqual([
      'late-1',
    ]);
  });

  it('finds symbols of each kind', () => {
    const found = (query) =>
      workspaceSymbols([projectOf(PROJECT)], query, true).map(({ kind, name }) => `${kind} ${name}`);
    expect(['/bill', 'clrk', 'terms'].map(found)).toEqual([
      ['skill bill'],
      ['subagent clerk'],
      ['file terms.md', 'heading Terms'],
    ]);
  });
});
