import { describe, expect, it } from 'vitest';
import { sandbox } from '../support/sandbox';

const CLAUDE = 'project/.claude-plugin/plugin.json';
const CODEX = 'project/.codex-plugin/plugin.json';
const GEMINI = 'project/gemini-extension.json';
const manifest = (version: string, name = 'shop'): string =>
  `{\r\n\t"name": "${name}",\r\n\t"version": "${version}"\r\n}\r\n`;

describe('the fix for manifests that differ', () => {
  it('raises all versions to the highest, and changes nothing else', async () => {
    const { run, read } = sandbox({
      [CLAUDE]: manifest('1.9.0'),
      [CODEX]: manifest('1.10.0'),
      [GEMINI]: manifest('1.2.0'),
    });
    await run('check', '--fix', '--unsafe-fixes');
    for (const file of [CLAUDE, CODEX, GEMINI]) expect(read(file)).toBe(manifest('1.10.0'));
  });

  it('leaves a new name to the author', async () => {
    const { run, read } = sandbox({ [CLAUDE]: manifest('1.0.0'), [CODEX]: manifest('1.0.0', 'store') });
    await run('check', '--fix', '--unsafe-fixes');
    expect(read(CODEX)).toBe(manifest('1.0.0', 'store'));
  });
});

describe('check with the path of another repository', () => {
  it('checks the routes that the other repository offers', async () => {
    const { run } = sandbox({
      'project/README.md': 'Notes.\n',
      'other/.codex-plugin/plugin.json': '{ "name": "shop", }',
    });
    const { stdout } = await run('check', '../other');
    expect(stdout).toContain('Codex refuses this plugin');
  });
});
