import { describe, expect, it } from 'vitest';
import { sandbox } from '../support/sandbox';

const FOLDER = 'project/.claude/skills/a';
const FILE = `${FOLDER}/SKILL.md`;
const DESCRIPTION = 'description: Converts invoices to CSV. Use when the user has an invoice as a PDF.';
const skill = (fields: string, body = 'Convert it.'): string =>
  `---\n${[DESCRIPTION, fields].filter(Boolean).join('\n')}\n---\n${body}\n`;
const linkTo = (name: string): string => skill('', `Read [the table](references/${name}).`);
const references = (...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [`${FOLDER}/references/${name}`, 'Text.\n']));
const FIX_ALL = ['check', '--fix', '--unsafe-fixes'];
const MIXED = skill('when_to_use: For invoice #12\ndisable_model_invocation: true');

describe('check --unsafe-fixes', () => {
  it.each([
    ['a key', skill('disable_model_invocation: true'), skill('disable-model-invocation: true'), {}],
    ['a German yes', skill('user-invocable: ja'), skill('user-invocable: true'), {}],
    ['a German no', skill('user-invocable: nein'), skill('user-invocable: false'), {}],
    ['two tools', skill('allowed-tools: read, Gerp'), skill('allowed-tools: Read, Grep'), {}],
    ['the case of a file', linkTo('Zones.md'), linkTo('zones.md'), references('zones.md')],
    ['a typo in a file name', linkTo('zonse.md'), linkTo('zones.md'), references('zones.md')],
    ['a price', skill('', 'It costs $5 a month.'), skill('', 'It costs \\$5 a month.'), {}],
    [
      "a typo in a skill's name",
      skill('', 'Use the `send-mial` skill.'),
      skill('', 'Use the `send-mail` skill.'),
      { 'project/.claude/skills/send-mail/SKILL.md': '---\ndescription: Sends mail. Use when asked to.\n---\nSend.\n' },
    ],
  ])('corrects %s', async (_name, before, after, others) => {
    const { run, read } = sandbox({ [FILE]: before, ...others });
    await run(...FIX_ALL);
    expect(read(FILE)).toBe(after);
  });

  it.each([
    ['two near misses', linkTo('rate.md'), references('rates.md', 'rats.md')],
    ['a file with another number', linkTo('step-3.md'), references('step-2.md')],
    ['a word that is neither yes nor no', skill('user-invocable: vielleicht'), {}],
    ['a key with two values', skill('model: opus\nmodel: haiku'), {}],
    ['a description to fill in', '---\ndescription: Helps with stuff\n---\nHelp.\n', {}],
    ['a missing permission', skill('', 'Status: !`npm test`'), {}],
    ["another agent's tools", skill('allowed-tools: read, ask_user'), {}],
    ['a stray line after the name', skill('name: a\nand the rest of a lost field'), {}],
    ['a key with two readings', skill('argument: the invoice to convert'), {}],
  ])('leaves %s to the author', async (_name, text, others) => {
    const { run, read } = sandbox({ [FILE]: text, ...others });
    await run(...FIX_ALL);
    expect(read(FILE)).toBe(text);
  });

  it('is needed for all but the safe fixes, and the summary says so', async () => {
    const { run, json, read } = sandbox({ [FILE]: MIXED });
    expect((await run('check')).stdout).toContain('1 more finding can be fixed with --fix --unsafe-fixes');
    await run('check', '--unsafe-fixes');
    expect(read(FILE)).toBe(MIXED);
    const { diagnostics } = await json('check', '--fix', '--quiet');
    expect(diagnostics).toMatchObject([{ rule: 'misspelt-key', fixable: false, unsafeFixable: true }]);
  });

  it('keeps line ends and the byte order mark, has nothing to do the second time, and can be undone', async () => {
    const saved = (text: string): string => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const { run, read } = sandbox({ [FILE]: saved(MIXED) });
    expect((await run(...FIX_ALL)).stderr).toContain('Fixed 2 findings in 1 file.');
    expect(read(FILE)).toBe(saved(skill('when_to_use: "For invoice #12"\ndisable-model-invocation: true')));
    expect((await run(...FIX_ALL)).stderr).toContain('Nothing was fixed.');
    await run('restore', '--yes');
    expect(read(FILE)).toBe(saved(MIXED));
  });

  it('skips a fix that causes a warning in another file, and applies the others', async () => {
    const { run, read } = sandbox({
      [FILE]: skill('disable_model_invocation: true\nmodel: sonet'),
      'project/.claude/agents/clerk.md': '---\nname: clerk\ndescription: Keeps the books.\nskills: a\n---\nWork.\n',
    });
    const { stdout, stderr } = await run(...FIX_ALL);
    expect(read(FILE)).toBe(skill('disable_model_invocation: true\nmodel: sonnet'));
    expect(stderr).toContain('The fix for misspelt-key would cause a new unknown-skill warning');
    expect(stdout).not.toContain('--unsafe-fixes');
  });

  it("corrects a repeated mistake in each of a skill's documents, and hooks in JSON", async () => {
    const command = 'Run `python skills/invoices/scripts/run.py`.\n';
    const hooks = (text: string): string =>
      JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command: text }] }] } });
    const { run, read } = sandbox({
      'project/.claude-plugin/plugin.json': '{ "name": "kit" }',
      'project/hooks/hooks.json': hooks('python ${CLAUDE_PLUGIN_ROOT}/skills/invoices/scripts/run.py'),
      'project/skills/invoices/SKILL.md': skill('', 'Read [one](references/one.md) and [two](references/two.md).'),
      'project/skills/invoices/references/one.md': command,
      'project/skills/invoices/references/two.md': command,
      'project/skills/invoices/scripts/run.py': '',
    });
    await run(...FIX_ALL);
    for (const name of ['one', 'two'])
      expect(read(`project/skills/invoices/references/${name}.md`)).toBe('Run `python scripts/run.py`.\n');
    expect(read('project/hooks/hooks.json')).toBe(
      hooks('python "${CLAUDE_PLUGIN_ROOT}/skills/invoices/scripts/run.py"'),
    );
  });

  it('changes no test data, and adds no escape that another agent would show', async () => {
    const fixture = 'project/tests/fixtures/b/SKILL.md';
    const price = skill('name: a', 'It costs $5 a month.');
    const { run, read } = sandbox({
      'project/.skillwright.json': '{ "targets": ["claude-code", "opencode"] }',
      [FILE]: price,
      [fixture]: skill('name: b\nmodel: sonet'),
    });
    await run(...FIX_ALL);
    expect([read(FILE), read(fixture)]).toEqual([price, skill('name: b\nmodel: sonet')]);
  });

  it('fixes only what --rule and the baseline let through', async () => {
    const { run, read, write } = sandbox({ [FILE]: skill('model: sonet') });
    await run('check', '--write-baseline');
    write(FILE, skill('model: sonet\ncontext: forked\nallowed-tools: Gerp'));
    await run(...FIX_ALL, '--rule', 'invalid-value');
    expect(read(FILE)).toBe(skill('model: sonet\ncontext: fork\nallowed-tools: Gerp'));
    await run(...FIX_ALL);
    expect(read(FILE)).toBe(skill('model: sonet\ncontext: fork\nallowed-tools: Grep'));
    await run(...FIX_ALL, '--no-baseline');
    expect(read(FILE)).toContain('model: sonnet');
  });
});

describe('check --diff', () => {
  it('prints the changes and writes nothing, even with --fix', async () => {
    const { run, json, read, place } = sandbox({ [FILE]: MIXED });
    const safe = await run('check', '--diff', '--fix');
    expect(safe.status).toBe(1);
    expect(safe.stdout.match(/^\+\w.*/gm)).toEqual(['+when_to_use: "For invoice #12"']);
    expect(safe.stderr).toContain('1 more finding can be fixed');
    expect(await json('check', '--diff', '--unsafe-fixes')).toEqual({
      changes: [{ file: place(FILE), diff: expect.stringContaining('+disable-model-invocation: true') }],
      corrected: 2,
    });
    expect(read(FILE)).toBe(MIXED);
  });

  it('passes if nothing would change, and refuses formats that cannot hold a diff', async () => {
    const { run } = sandbox({ [FILE]: skill('') });
    expect(await run('check', '--diff')).toMatchObject({ status: 0, stdout: '' });
    expect((await run('check', '--diff', '--format', 'sarif')).status).toBe(2);
  });
});

it('points to the baseline after many findings, unless there is one', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `project/.claude/skills/s${index}/SKILL.md`);
  const { run } = sandbox(Object.fromEntries(names.map((name) => [name, skill('effort: nine')])));
  expect((await run('check', names[0]!.replace('project/', ''))).stdout).not.toContain('--write-baseline');
  expect((await run('check')).stdout).toContain('--write-baseline');
  await run('check', '--write-baseline');
  expect((await run('check', '--no-baseline')).stdout).not.toContain('--write-baseline');
});
