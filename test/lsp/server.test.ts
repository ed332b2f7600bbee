import { describe, expect, it } from 'vitest';
import { startServer } from '../support/language-server';
import { uriOf } from '../support/lsp-client.mjs';
import { skillText } from '../support/skills';

const SKILL = 'project/.claude/skills/a/SKILL.md';
const codes = (diagnostics) => diagnostics.map(({ code }) => code);

async function start(files, settings) {
  const server = await startServer(files, settings);
  return { ...server, file: server.place(SKILL) };
}

it('checks while typing, survives a half-typed file, and offers a fix', async () => {
  const { file, open, change, request } = await start({ [SKILL]: skillText() });
  expect(await open(file, skillText('description: Helps with stuff'))).toMatchObject([
    { code: 'vague-description', range: { start: { line: 1, character: 13 } } },
  ]);
  expect(codes(await change(file, '---\ndescri'))).toEqual(['frontmatter-not-read']);
  const [{ range }] = await change(file, skillText('description: Use for invoice #12'));
  const [fix] = await request('textDocument/codeAction', {
    textDocument: { uri: uriOf(file) },
    range,
    context: { diagnostics: [] },
  });
  expect(fix.edit.changes[uriOf(file)][0].newText).toBe('"Use for invoice #12"');
  expect(await change(file, skillText())).toEqual([]);
});

it('notices a winner of which only the folder is reported, also without a workspace folder', async () => {
  const { file, open, diagnostics, notify, write, place, request } = await start(
    { [SKILL]: skillText() },
    { folders: [] },
  );
  await open(file, skillText());
  expect((await request('skillwright/trees'))[0].commands).toEqual(['a']);
  write('home/.claude/skills/a/SKILL.md', skillText());
  await notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(place('home/.claude')), type: 1 }] });
  expect(codes(await diagnostics(file, (found) => found.length > 0))).toEqual(['shadowed-skill']);
});

it('keeps a tree for each workspace folder, and reports broken settings unasked', async () => {
  const files = {
    [SKILL]: skillText(),
    'second/.claude/skills/b/SKILL.md': skillText(),
    'second/.claude/settings.json': '{,}',
  };
  const { request, diagnostics, place } = await start(files, { folders: ['project', 'second'] });
  expect((await request('skillwright/trees')).map(({ commands }) => commands)).toEqual([['a'], ['b']]);
  expect(codes(await diagnostics(place('second/.claude/settings.json')))).toEqual(['invalid-settings']);
});

it('reads the disk again on saving, for a client that says it watches no files', async () => {
  const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: false } } };
  const { file, open, diagnostics, notify, write, request } = await start({ [SKILL]: skillText() }, { capabilities });
  await open(file, skillText());
  await request('skillwright/trees');
  write('home/.claude/skills/a/SKILL.md', skillText());
  await notify('textDocument/didSave', { textDocument: { uri: uriOf(file) } });
  expect(codes(await diagnostics(file, (found) => found.length > 0))).toEqual(['shadowed-skill']);
});

describe('after a change on disk', () => {
  const WATCHING = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  const VAGUE = skillText('description: Helps with stuff');

  /** Waits for a finding in `file`. The returned function waits for it to go. */
  async function withFinding(files, file, settings) {
    const server = await startServer(files, settings);
    await server.diagnostics(server.place(file), (found) => found.length > 0);
    const changed = (path, type) =>
      server.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(server.place(path)), type }] });
    return { ...server, changed, cleared: () => server.diagnostics(server.place(file), (found) => found.length === 0) };
  }

  it.each([
    ['docs/guide.md', 'docs/guide.md'],
    ['docs/new/guide.md', 'docs/new'],
    ['node_modules/kit/guide.md', 'node_modules/kit/guide.md'],
  ])('clears a broken link to %s when %s is created', async (target, reported) => {
    const files = { [SKILL]: skillText('', `See [it](../../../${target}).`), 'project/docs/index.md': '' };
    const { write, changed, cleared } = await withFinding({ ...files, 'project/node_modules/kit/a.js': '' }, SKILL);
    write(`project/${target}`, 'Guide\n');
    await changed(`project/${reported}`, 1);
    expect(await cleared()).toEqual([]);
  });

  it('follows a skill that is named like a generated folder', async () => {
    const file = 'project/.claude/skills/venv/SKILL.md';
    const { write, changed, cleared } = await withFinding({ [file]: VAGUE }, file);
    write(file, skillText());
    await changed(file, 2);
    expect(await cleared()).toEqual([]);
  });

  it.each(['project/build/log.txt', 'project/.claude/skills/a/log.txt'])(
    'keeps up while a build writes to %s',
    async (log) => {
      const { write, changed, cleared } = await withFinding({ [SKILL]: VAGUE, [log]: '' }, SKILL);
      write(SKILL, skillText());
      await changed(SKILL, 2);
      const build = setInterval(() => changed(log, 2), 30);
      expect(await cleared().finally(() => clearInterval(build))).toEqual([]);
    },
  );

  it('rereads on saving, in case the watcher missed it', async () => {
    const text = skillText('', 'See [it](references/guide.md).');
    const { write, notify, open, place, cleared } = await withFinding({ [SKILL]: text }, SKILL, {
      capabilities: WATCHING,
    });
    await open(place(SKILL), text);
    write('project/.claude/skills/a/references/guide.md', 'A\n');
    await notify('textDocument/didSave', { textDocument: { uri: uriOf(place(SKILL)) } });
    expect(await cleared()).toEqual([]);
  });
});
