import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { startServer } from '../support/language-server';
import { uriOf } from '../support/lsp-client.mjs';
import { skillText } from '../support/skills';

const BILL = 'project/.claude/skills/bill/SKILL.md';
const MEMORY = 'project/CLAUDE.md';
const FILES = {
  [BILL]: skillText('name: bill'),
  [MEMORY]: 'Run /bill. Set `bill`.\n[It](.claude/skills/bill/SKILL.md) is in .claude/skills/bill/SKILL.md.\n',
};
const ASKS = { workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } } };

async function serverFor(files, options = {}) {
  const server = await startServer(files, options);
  const uri = (file) => uriOf(server.place(file));
  const on = (file, line, character) => ({ textDocument: { uri: uri(file) }, position: { line, character } });
  const move = { files: [{ oldUri: uri('project/.claude/skills/bill'), newUri: uri('project/.claude/skills/fee') }] };
  const rename = () => server.request('textDocument/rename', { ...on(MEMORY, 0, 6), newName: 'fee' });
  return { ...server, uri, on, rename, willRename: () => server.request('workspace/willRenameFiles', move) };
}

const editsIn = ({ documentChanges }) => documentChanges.flatMap(({ edits = [] }) => edits);

describe('navigation', () => {
  it('counts references in unsaved text and in other workspace folders', async () => {
    const files = { ...FILES, 'site/README.md': '[a](../project/.claude/skills/bill/SKILL.md)\n' };
    const { request, open, place, uri } = await serverFor(files, { folders: ['project', 'site'] });
    await open(place(MEMORY), 'Run /bill, /bill and /bill.\n');
    await request('skillwright/trees');
    const [lens] = await request('textDocument/codeLens', { textDocument: { uri: uri(BILL) } });
    expect((await request('codeLens/resolve', lens)).command.title).toBe('4 references');
  });

  it('sends an uncertain mention only to an editor that asks about it', async () => {
    const asked = await (await serverFor(FILES, { capabilities: ASKS })).rename();
    const unsure = editsIn(asked).filter(
      ({ annotationId }) => asked.changeAnnotations[annotationId]?.needsConfirmation,
    );
    expect(unsure.map(({ range }) => range.start)).toEqual([{ line: 0, character: 16 }]);
    expect(editsIn(await (await serverFor(FILES)).rename())).toHaveLength(editsIn(asked).length - 1);
  });

  it('does not edit twice when the editor announces the move of a rename', async () => {
    const { rename, willRename } = await serverFor(FILES);
    await rename();
    expect(await willRename()).toBeNull();
    expect(await willRename()).not.toBeNull();
  });

  it('leaves links and headings to an editor that finds them itself', async () => {
    const files = { ...FILES, [BILL]: skillText('name: bill', '# Zones\n') };
    for (const hasMarkdownSupport of [false, true]) {
      const { request, on } = await serverFor(files, { options: { hasMarkdownSupport } });
      const found = await request('textDocument/references', {
        ...on(MEMORY, 1, 9),
        context: { includeDeclaration: false },
      });
      expect(found).toHaveLength(hasMarkdownSupport ? 1 : 2);
      expect(await request('workspace/symbol', { query: 'zones' })).toHaveLength(hasMarkdownSupport ? 0 : 1);
    }
  });

  it.skipIf(process.platform === 'win32')('edits a linked file once, and breaks no link to a skill', async () => {
    const { rename, place, notify } = await serverFor(FILES);
    const link = async (target, name) => {
      fs.mkdirSync(place(`${name}/..`), { recursive: true });
      fs.symlinkSync(place(target), place(name));
      await notify('workspace/didChangeConfiguration', { settings: {} });
    };
    const edits = editsIn(await rename());
    await link(MEMORY, 'project/AGENTS.md');
    expect(editsIn(await rename())).toEqual(edits);
    await link('project/.claude/skills/bill', 'project/.agents/skills/bill');
    await expect(rename()).rejects.toThrow('.agents/skills/bill is a link to this skill');
  });

  it.skipIf(process.platform === 'win32')('follows a file that moves under its other path', async () => {
    const files = { ...FILES, [BILL]: skillText('', '[a](a.md)'), 'project/.claude/skills/bill/a.md': '' };
    const { request, place, notify, uri } = await serverFor(files);
    fs.mkdirSync(place('project/.agents/skills'), { recursive: true });
    fs.symlinkSync(place('project/.claude/skills/bill'), place('project/.agents/skills/bill'));
    await notify('workspace/didChangeConfiguration', { settings: {} });
    const [oldUri, newUri] = ['a.md', 'b.md'].map((name) => uri(`project/.agents/skills/bill/${name}`));
    const { changes } = await request('workspace/willRenameFiles', { files: [{ oldUri, newUri }] });
    expect(changes).toMatchObject({ [uri(BILL)]: [{ newText: 'b.md' }] });
  });
});
