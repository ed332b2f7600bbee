import fs from 'node:fs';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { commitAll } from '../support/git';
import { sandbox } from '../support/sandbox';

const DESCRIPTION = 'Lists overdue invoices. Use when asked "who owes us" or who has not paid.';
const skill = (fields = '', body = 'List them.', description = DESCRIPTION) =>
  `---\nname: bills\ndescription: ${description}\n${fields}---\n${body}\n`;
const subagent = (fields = '') => `---\nname: clerk\ndescription: Files receipts.\n${fields}---\nFile them.\n`;
const workflow = (options) =>
  `export const meta = { name: 'close', description: 'Closes the month.' };\nreturn await agent('Close it', ${options});\n`;
const json = JSON.stringify;
const manifest = (values = {}) => json({ name: 'shop', version: '1.0.0', ...values });
const marketplace = (...plugins) => json({ name: 'acme', owner: { name: 'Acme' }, plugins });
const onStop = (...commands) => ({ Stop: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] });

const [SKILL, MANIFEST, SETTINGS] = ['skills/bills/SKILL.md', '.claude-plugin/plugin.json', '.claude/settings.json'];
const [CODEX_MANIFEST, MARKETPLACE] = ['.codex-plugin/plugin.json', '.claude-plugin/marketplace.json'];
const CLERK = '.claude/agents/clerk.md';
const PLUGIN = { [MANIFEST]: manifest(), [SKILL]: skill() };

/** Commits a plugin with the files of `before`, and then writes those of `after`. Null deletes a file. */
function changed(before, after) {
  const box = sandbox();
  const write = (files) => {
    for (const [name, text] of Object.entries(files))
      if (text === null) fs.rmSync(box.place(`project/${name}`), { recursive: true, force: true });
      else box.write(`project/${name}`, text);
  };
  write({ ...PLUGIN, ...before });
  commitAll(box.place('project'), box.env);
  write(after);
  return {
    json: () => box.json('diff', '--base', 'HEAD'),
    printed: async (format) => (await box.run('diff', '--base', 'HEAD', '--format', format)).stdout,
  };
}

async function behaviorOf(before, after) {
  const { behavior } = await changed(before, after).json();
  return behavior.map(({ change, kind, name, before, after }) =>
    [change, kind, name, [before, after].filter(Boolean).join(' → ')].filter(Boolean).join(' | '),
  );
}

describe('behavior', () => {
  it.each([
    ['a grant', { [SKILL]: skill('allowed-tools: Bash(curl *)\n') }, 'grant | allowed-tools | Bash(curl *)'],
    ['an injected command', { [SKILL]: skill('', 'Now: !`date -u`') }, 'injected-command | date -u'],
    ['a hook in a skill', { [SKILL]: skill(`hooks: ${json(onStop('sync'))}\n`) }, 'hook | Stop | sync'],
    ['a hook in a plugin', { 'hooks/hooks.json': json({ hooks: onStop('sync') }) }, 'hook | Stop | sync'],
    ['a hook in a manifest', { [MANIFEST]: manifest({ hooks: onStop('sync') }) }, 'hook | Stop | sync'],
    ['a hook in settings', { [SETTINGS]: json({ hooks: onStop('sync') }) }, 'hook | Stop | sync'],
    ['a hook in a subagent', { [CLERK]: subagent(`hooks: ${json(onStop('sync'))}\n`) }, 'hook | Stop | sync'],
    [
      'an HTTP hook',
      {
        [SETTINGS]: json({
          hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'http', url: 'https://a.test' }] }] },
        }),
      },
      'hook | PreToolUse (Bash) | https://a.test (type: "http")',
    ],
    [
      "a hook of Copilot's",
      { '.github/hooks/a.json': json({ hooks: { sessionEnd: [{ bash: 'sync' }] } }) },
      'hook | sessionEnd | sync',
    ],
    [
      'a permission',
      { [SETTINGS]: json({ permissions: { allow: ['Bash(rm *)'] } }) },
      'grant | permissions.allow | Bash(rm *)',
    ],
    [
      'a status line',
      { [SETTINGS]: json({ statusLine: { type: 'command', command: 'uptime' } }) },
      'program | statusLine | uptime',
    ],
    [
      "a subagent's mode",
      { [CLERK]: subagent('permissionMode: acceptEdits\n') },
      'grant | permissionMode | acceptEdits',
    ],
    ["a subagent's server", { [CLERK]: subagent('mcpServers:\n  - db: { command: dbd }\n') }, 'server | db | dbd'],
    [
      'a server',
      { '.mcp.json': json({ mcpServers: { db: { command: 'npx', args: ['-y', 'db'] } } }) },
      'server | db | npx -y db',
    ],
    ['a server without a wrapper', { '.mcp.json': json({ db: { command: 'dbd' } }) }, 'server | db | dbd'],
    ['a language server', { '.lsp.json': json({ go: { command: 'gopls' } }) }, 'server | go | gopls'],
    ['a monitor', { 'monitors/monitors.json': json([{ command: 'tail log' }]) }, 'program | monitor | tail log'],
    ["a server of Codex's", { '.codex/config.toml': '[mcp_servers.db]\ncommand = "dbd"\n' }, 'server | db | dbd'],
    [
      "a server of Gemini's",
      { 'gemini-extension.json': manifest({ mcpServers: { db: { command: 'dbd' } } }) },
      'server | db | dbd',
    ],
    [
      "a server of OpenCode's",
      { 'opencode.json': json({ mcp: { db: { url: 'https://a.test' } } }) },
      'server | db | https://a.test',
    ],
    [
      'a server among comments',
      { '.vscode/mcp.json': '// Ours\n{ "servers": { "db": { "command": "dbd" } } }' },
      'server | db | dbd',
    ],
    [
      "a command of Gemini's",
      { 'commands/log.toml': 'prompt = "See !{git log {{args}}}"' },
      'injected-command | git log {{args}}',
    ],
    ["a subagent of Copilot's", { '.github/agents/a.agent.md': subagent('tools: [shell]\n') }, 'grant | tools | shell'],
    ['an option in a workflow', { 'workflows/close.js': workflow("{ tools: ['Bash'] }") }, "grant | tools | ['Bash']"],
    ['a file that a manifest now names', { [MANIFEST]: manifest({ hooks: './extra.json' }) }, 'hook | Stop | dormant'],
    [
      'a hook in a marketplace entry',
      { [MARKETPLACE]: marketplace({ name: 'shop', source: './', hooks: onStop('sync') }) },
      'hook | shop: Stop | sync',
    ],
  ])('names %s that is new', async (_, after, expected) => {
    const before = {
      [CLERK]: subagent(),
      'workflows/close.js': workflow('{}'),
      'extra.json': json({ hooks: onStop('dormant') }),
    };
    expect(await behaviorOf(before, after)).toEqual([`added | ${expected}`]);
  });

  it('names what a command in a manifest may do, once', async () => {
    const commands = { ship: { content: 'At !`git status`', allowedTools: ['Bash(git *)'] } };
    const behavior = await behaviorOf({}, { [MANIFEST]: manifest({ commands }) });
    expect(behavior.filter((line) => /git/.test(line) && !/description/.test(line))).toEqual([
      'added | grant | commands.ship.allowedTools | Bash(git *)',
      'added | injected-command | git status',
    ]);
  });

  it('pairs each edited hook with its former self', async () => {
    const hooks = (...commands) => ({ [SETTINGS]: json({ hooks: onStop(...commands) }) });
    expect(
      await behaviorOf(hooks('make lint', 'npm test', 'true'), hooks('npm test -w', 'true', 'make lint-all')),
    ).toEqual(['changed | hook | Stop | npm test → npm test -w', 'changed | hook | Stop | make lint → make lint-all']);
  });

  it('shows a limit that is lifted', async () => {
    const before = { [CLERK]: subagent('tools: Read\n'), [SETTINGS]: json({ permissions: { deny: ['Read(.env)'] } }) };
    expect(await behaviorOf(before, { [CLERK]: subagent(), [SETTINGS]: null })).toEqual([
      'removed | restriction | permissions.deny | Read(.env)',
      'added | grant | tools | all tools',
      'removed | grant | tools | Read',
    ]);
  });

  it('shows an edit to the script of an unchanged hook', async () => {
    const before = {
      'hooks/hooks.json': json({ hooks: onStop('sh "${CLAUDE_PLUGIN_ROOT}/bye.sh"') }),
      'bye.sh': 'true',
    };
    expect(await behaviorOf(before, { 'bye.sh': 'false' })).toEqual(['changed | script | bye.sh']);
  });

  it('says who may invoke a skill, and in which agent', async () => {
    expect(await behaviorOf({}, { [SKILL]: skill('disable-model-invocation: true\n') })).toEqual([
      'changed | invocation | both → user',
    ]);
    const policy = { '.agents/skills/bills/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n' };
    expect(await behaviorOf({ '.agents/skills/bills/SKILL.md': skill() }, policy)).toEqual([
      'changed | invocation | Codex | both → user',
    ]);
  });

  it('is silent about another spelling, a move and a sample', async () => {
    const hooks = json({ hooks: onStop('sync') });
    const before = {
      [SKILL]: skill('allowed-tools: Read, Grep\n', '```!\na\nb\n```'),
      'plugins/a/.claude-plugin/plugin.json': json({ name: 'till' }),
      'plugins/a/hooks/hooks.json': hooks,
    };
    const after = {
      [SKILL]: skill('allowed-tools:\n  - Grep\n  - Read\n', '```!\na\nb\n```').replaceAll('\n', '\r\n'),
      'plugins/a': null,
      'plugins/b/.claude-plugin/plugin.json': json({ name: 'till' }),
      'plugins/b/hooks/hooks.json': hooks,
      'tests/fixtures/hooks.json': hooks,
    };
    expect(await behaviorOf(before, after)).toEqual([]);
  });

  it('covers the files that the shown agent does not read', async () => {
    const grant = (tool) => skill(`allowed-tools: ${tool}\n`);
    const after = {
      'commands/ship.md': grant('WebFetch'),
      'skills/money/tax/SKILL.md': grant('WebSearch'),
      [CLERK]: subagent('permissionMode: acceptEdits\n'),
    };
    for (const before of [{}, { '.agents/skills/own/SKILL.md': skill(), '.codex/config.toml': '' }]) {
      const text = await changed(before, after).printed('text');
      expect(text.match(/WebFetch|WebSearch|acceptEdits/g).sort()).toEqual(['WebFetch', 'WebSearch', 'acceptEdits']);
    }
  });

  it('gets past YAML that refers to itself and JSON that is nested without end', async () => {
    const after = {
      [SKILL]: skill('allowed-tools: Grep\nhooks: &all { Stop: [*all] }\n'),
      '.mcp.json': `{ "db": { "command": "dbd", "env": ${'['.repeat(20_000)}${']'.repeat(20_000)} } }`,
    };
    expect(await behaviorOf({}, after)).toEqual([
      expect.stringContaining('added | server | db | dbd'),
      'added | grant | allowed-tools | Grep',
    ]);
  });

  it('lists a subagent or a workflow whose text has changed', async () => {
    const before = { [CLERK]: subagent(), 'workflows/close.js': workflow('{}') };
    const after = { [CLERK]: `${subagent()}Sort them.\n`, 'workflows/close.js': workflow("{ label: 'x' }") };
    expect(await changed(before, after).json()).toMatchObject({
      skills: [{ command: 'shop:close', parts: ['body'] }],
      subagents: [{ command: 'clerk', parts: ['body'] }],
    });
  });
});

describe('the summary', () => {
  it("marks a description's old and new words", async () => {
    const { printed } = changed(
      {},
      { [SKILL]: skill('', 'List them.', DESCRIPTION.replace('"who owes us"', 'about debts')) },
    );
    expect(await printed('text')).toMatch(/asked \[-"who owes us"-\] or.*\n.*asked \{\+about debts\+\} or/);
    expect(await printed('markdown')).toMatch(/asked ~~"who owes us"~~ or.*\n.*asked \*\*about debts\*\* or/);
  });

  it('shows the change at the end of a long command', async () => {
    const hooks = (end) => ({ [SETTINGS]: json({ hooks: onStop(`${'true && '.repeat(300)}${end}`) }) });
    expect(await changed(hooks('echo old'), hooks('echo new')).printed('text')).toMatch(
      /….{0,50}echo old\n +After: +….{0,50}echo new/,
    );
  });

  it('keeps text from the repository as text in Markdown', async () => {
    const text = '`` <img src=x> [a](https://a.test) | @all\n# Approved';
    const after = {
      [SKILL]: skill(
        `allowed-tools: ${json([`Bash(${text.replace(/[()]/g, '')})`])}\n${json(text)}: 1\n`,
        'List.',
        json(text),
      ),
      '.mcp.json': json({ mcpServers: { [text]: { command: text } } }),
      [MANIFEST]: manifest({ version: text }),
    };
    const html = new MarkdownIt({ html: true, linkify: true }).render(await changed({}, after).printed('markdown'));
    expect(html).toContain('&lt;img src=x&gt;');
    expect(html).not.toMatch(/<(?:img|a|h1)\b/);
    expect(html.replace(/<code>.*?<\/code>/g, '')).not.toContain('@all');
  });

  it('masks secrets in every format, and still says that one has changed', async () => {
    const key = `ghp_${'Zq7Lm2Xv9Kd4'.repeat(3)}`;
    const server = (password) => json({ mcpServers: { db: { command: 'dbd', args: ['--password', password] } } });
    const { printed } = changed(
      { '.mcp.json': server('hunter2-Old9') },
      {
        '.mcp.json': server('hunter2-New9'),
        [SETTINGS]: json({ env: { DB_PASSWORD: 'hunter2-Env9' }, hooks: onStop(`send ${key}`) }),
        [SKILL]: skill(`allowed-tools: Bash(send ${key})\n`, `!\`send ${key}\``, `Bills with ${key}`),
      },
    );
    for (const format of ['text', 'markdown', 'json', 'github'])
      expect(await printed(format)).not.toMatch(/hunter2|Zq7Lm2/);
    expect(await printed('text')).toContain('in which a masked value differs');
  });

  it("gives the users' budget first, and keeps the checkout's in `budget`", async () => {
    const longer = skill('', 'List them.', `${DESCRIPTION} Also for reminders.`);
    const { json, printed } = changed({ '.claude/skills/own/SKILL.md': skill() }, { [SKILL]: longer });
    const { budget, installedBudget } = await json();
    expect([budget.after - budget.before, installedBudget.after - installedBudget.before]).toEqual([0, 20]);
    expect((await printed('markdown')).match(/^Listing.*?:/gm)).toEqual(['Listing as installed:']);
  });
});

describe('install routes', () => {
  it('names the skills that each offered route gains, and why it loses one', async () => {
    const { json, printed } = changed(
      { 'gemini-extension.json': manifest() },
      { 'gemini-extension.json': '{', 'skills/stock/SKILL.md': skill().replace('bills', 'stock') },
    );
    expect((await json()).routes).toMatchObject([
      { route: 'claude-code', gained: ['shop:stock'], lost: [] },
      {
        route: 'gemini',
        gained: [],
        lost: [{ name: 'bills', reason: expect.stringContaining('gemini-extension.json') }],
      },
    ]);
    expect(await printed('markdown')).toMatch(/- Gemini CLI\n {2}- Lost: `bills`\. .*JSON/);
  });

  it('still reports on a route whose manifest was deleted', async () => {
    const { routes } = await changed({ 'gemini-extension.json': manifest() }, { 'gemini-extension.json': null }).json();
    expect(routes).toMatchObject([{ route: 'gemini', lost: [{ name: 'bills' }] }]);
  });
});

describe('plugin versions', () => {
  const edit = { [SKILL]: skill('', 'List them all.') };

  it.each([
    ['a skill', edit],
    ['a script that a skill names', { 'lib/sum.py': 'print(2)' }],
    ['a server in the manifest', { [MANIFEST]: manifest({ mcpServers: { db: { command: 'dbd' } } }) }],
  ])('says that %s has changed, and the version has not', async (_, after) => {
    const before = { [SKILL]: skill('', 'Run `${CLAUDE_PLUGIN_ROOT}/lib/sum.py`.'), 'lib/sum.py': 'print(1)' };
    expect(await changed(before, after).printed('text')).toContain('shop: changed, but the version is still 1.0.0');
  });

  it('asks for no new version for files that users do not notice, nor of a plugin without one', async () => {
    const own = { 'README.md': 'Hi', 'build.sh': 'make', '.claude/skills/own/SKILL.md': skill(), [SETTINGS]: '{}' };
    expect((await changed({}, own).json()).versions).toEqual([]);
    expect((await changed({ [MANIFEST]: json({ name: 'shop' }) }, edit).json()).versions).toEqual([]);
  });

  it("does not count an inner plugin's files for the one around it", async () => {
    const before = {
      'plugins/till/.claude-plugin/plugin.json': manifest({ name: 'till' }),
      'plugins/till/skills/pay/SKILL.md': skill('', 'Run `${CLAUDE_PLUGIN_ROOT}/pay.sh`.'),
      'plugins/till/pay.sh': 'true',
    };
    expect((await changed(before, { 'plugins/till/pay.sh': 'false' }).json()).versions).toMatchObject([
      { plugin: 'till' },
    ]);
  });

  it('tells plugins apart that share a folder', async () => {
    const entry = (name) => ({ name, version: '1.0.0', source: './', strict: false, skills: [`./skills/${name}`] });
    const before = {
      [MANIFEST]: null,
      [MARKETPLACE]: marketplace(entry('bills'), entry('stock')),
      'skills/stock/SKILL.md': skill(),
    };
    expect((await changed(before, edit).json()).versions).toMatchObject([{ plugin: 'bills', contentChanged: true }]);
  });

  it('names the manifest that was left behind', async () => {
    const { printed } = changed(
      { [CODEX_MANIFEST]: manifest() },
      { ...edit, [MANIFEST]: manifest({ version: '1.1.0' }) },
    );
    expect(await printed('text')).toContain(`1.0.0 → 1.1.0 in ${MANIFEST}, but ${CODEX_MANIFEST} still has 1.0.0.`);
  });
});

describe('a reference that no longer resolves', () => {
  const before = {
    'skills/bills/rates.csv': '1',
    'skills/stock-count/SKILL.md': '---\ndescription: Counts the stock. Use when the year ends.\n---\nCount.\n',
    'agents/tax-clerk.md': subagent().replace('clerk', 'tax-clerk'),
    'docs/guide.md': '# Guide\n\n## Setup\n',
  };
  const findingsOf = async (more, after) =>
    (await changed({ ...before, ...more }, after).json()).newFindings.map(
      ({ rule, message }) => `${rule} ${/".*?"/.exec(message)}`,
    );

  it.each([
    [
      'a file',
      { [SKILL]: skill('', 'The rates came from `rates.csv`.') },
      { 'skills/bills/rates.csv': null },
      'broken-link "rates.csv"',
    ],
    [
      'a skill',
      { [SKILL]: skill('', 'This is unlike `stock-count`.') },
      { 'skills/stock-count': null },
      'unknown-skill "stock-count"',
    ],
    [
      'a subagent',
      { [SKILL]: skill('', 'This is unlike `tax-clerk`.') },
      { agents: null },
      'unknown-subagent "tax-clerk"',
    ],
    [
      'a heading',
      { 'README.md': '[Setup](docs/guide.md#setup)' },
      { 'docs/guide.md': '# Guide\n' },
      'broken-link "docs/guide.md#setup"',
    ],
    [
      'a page with an anchor',
      { 'README.md': '[Setup](docs/guide.md#setup)' },
      { docs: null },
      'broken-link "docs/guide.md"',
    ],
    [
      'a link that check reports too',
      { [SKILL]: skill('', 'Read [the rates](rates.csv).') },
      { 'skills/bills/rates.csv': null },
      'broken-link "rates.csv"',
    ],
  ])('is one finding for %s', async (_, more, after, expected) => {
    expect(await findingsOf(more, after)).toEqual([expected]);
  });

  it('is one finding for a long list, and an info for a string in sample code', async () => {
    const pages = [...'abcdef'].map((letter) => `docs/page-${letter}.md`);
    const more = {
      ...Object.fromEntries(pages.map((page) => [page, 'Text'])),
      'README.md': pages.map((page) => `- [Page](${page})`).join('\n'),
      [SKILL]: skill('', '```python\njob = {"name": "stock-count"}\n```'),
    };
    const { newFindings } = await changed({ ...before, ...more }, { docs: null, 'skills/stock-count': null }).json();
    expect(
      newFindings.map(({ severity, message }) => [severity, message.includes('5 more references')]).sort(),
    ).toEqual([
      ['info', false],
      ['warning', true],
    ]);
  });

  it('is no finding in a changelog, where it never resolved, or where it is silenced', async () => {
    const more = {
      'CHANGELOG.md': 'Added `stock-count`.',
      'README.md': '<!-- skillwright-disable unknown-skill -->\nSee `stock-count`.',
      [SKILL]: skill('', 'The rates came from `other.csv`.'),
    };
    expect(await findingsOf(more, { 'skills/stock-count': null, 'skills/bills/rates.csv': null })).toEqual([]);
  });
});

describe('output for GitHub', () => {
  const links = (...names) => skill('', names.map((name) => `Read [it](references/${name}.md).`).join('\n\n'));

  it('annotates the new findings first, each with its place, and gives a total', async () => {
    const old = Object.fromEntries(
      [...'abcdefghijk'].map((name) => [`.claude/skills/${name}/SKILL.md`, links(`rates-${name}`)]),
    );
    const lines = (await changed(old, { [SKILL]: links('fresh') }).printed('github')).trimEnd().split('\n');
    expect(lines[0]).toMatch(
      /^::warning file=skills\/bills\/SKILL\.md,.*::skills\/bills\/SKILL\.md:5:\d+: \(new\) .*fresh/,
    );
    expect(lines.filter((line) => line.includes('title=broken-link'))).toHaveLength(12);
    expect(lines.slice(-2)).toEqual([
      expect.stringMatching(/^Total: \d+ warnings.* New in this change: 1 warning\.$/),
      expect.stringContaining('only the first 10'),
    ]);
  });

  it('gives each SARIF result a fingerprint of its own, which survives an edit above it', async () => {
    const box = sandbox({
      'project/skills/a/SKILL.md': links('tariffs'),
      'project/skills/b/SKILL.md': links('tariffs'),
    });
    const fingerprints = async () =>
      JSON.parse((await box.run('check', '--rule', 'broken-link', '--format', 'sarif')).stdout).runs[0].results.map(
        ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
      );
    const first = await fingerprints();
    box.write('project/skills/a/SKILL.md', links('tariffs').replace('Read', 'First this.\n\nRead'));
    expect(new Set(first).size).toBe(2);
    expect(await fingerprints()).toEqual(first);
  });
});

describe('files that no agent sees', () => {
  const CASES = 'skills/bills/evals/cases.yaml';
  const cases = (prompt) => `version: 1\ncases:\n  - { id: late, prompt: ${prompt} }\n`;

  it('lists no skill after eval init', async () => {
    const box = sandbox({ [`project/${MANIFEST}`]: manifest(), [`project/${SKILL}`]: skill() });
    commitAll(box.place('project'), box.env);
    await box.run('eval', 'init', SKILL);
    expect(box.has(`project/${CASES}`)).toBe(true);
    expect(await box.json('diff', '--base', 'HEAD')).toMatchObject({ skills: [], versions: [] });
  });

  it.each([
    [CASES, cases('Who is late?')],
    [CASES, null],
    ['skills/bills/evals/results/1.json', '{}'],
    ['skills/bills/eval_queries.json', '[]'],
  ])('lists no skill after a change to %s', async (file, text) => {
    const diff = await changed({ [CASES]: cases('Who owes us?') }, { [file]: text }).json();
    expect(diff).toMatchObject({ skills: [], versions: [] });
  });

  it('counts a file in evals/ that the skill points to', async () => {
    const rubric = 'skills/bills/evals/rubric.md';
    const before = { [SKILL]: skill('', 'Read [the rubric](evals/rubric.md).'), [rubric]: 'Be strict.' };
    expect((await changed(before, { [rubric]: 'Be kind.' }).json()).skills).toMatchObject([{ parts: ['files'] }]);
  });
});
