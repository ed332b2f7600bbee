import { readFileSync, statSync, truncateSync } from 'node:fs';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { sandbox } from '../support/sandbox';
import { skillText } from '../support/skills';
import { jsonLines, turn } from '../support/traces';

const OWN = 'project/.claude/skills/a';
const KEY = ['ghp', 'k3J9xQ2mV7bN4tR8wL1zY6cF5hD0sA9pUe2G'].join('_');
const FORGERY = 'x\n::error::forged\n\u001b[2Jy';
const VAGUE = skillText('description: Helps with stuff');

async function allSaid(run, calls) {
  const results = await Promise.all(calls.map((args) => run(...args)));
  return results.map(({ stdout, stderr }) => stdout + stderr).join('\n');
}

describe('output', () => {
  it('masks a key in excerpts, messages, the tree and diffs', async () => {
    const body = `Use ${KEY} as in [the guide](guide.md).\n!\`curl -H 'Authorization: a rather long ${KEY}' x\``;
    const { run } = sandbox({
      [`${OWN}/SKILL.md`]: skillText(`description: Bills with ${KEY}`, body),
      'home/.claude/skills/a/SKILL.md': VAGUE,
    });
    const said = await allSaid(run, [
      ['check'],
      ['check', '--format', 'sarif'],
      ['tree', '--format', 'json'],
      ['drift', '--diff'],
    ]);
    expect(said).toContain('guide.md');
    expect(said).not.toContain(KEY.slice(4, 12));
  });

  it.skipIf(process.platform === 'win32')('lets no name or field forge a line or an escape code', async () => {
    const text = skillText(
      `description: ${JSON.stringify(FORGERY)}\npaths: ${JSON.stringify(FORGERY)}`,
      '::error::forged\n',
    );
    const { run } = sandbox({
      [`project/.claude/skills/${FORGERY}/SKILL.md`]: text,
      [`home/.claude/skills/${FORGERY}/SKILL.md`]: VAGUE,
    });
    const folder = `.claude/skills/${FORGERY}`;
    const said = await allSaid(run, [
      ['check'],
      ['check', '--format', 'github'],
      ['tree'],
      ['drift', '--diff'],
      ['copy', folder, '--to', 'personal'],
      ['bundle', folder, '--zip', '--out', 'z'],
    ]);
    expect(said).not.toMatch(/^\s*::error::/m);
    expect(said).not.toContain('\u001b');
  });

  it("writes valid SARIF, with paths from the repository's root", async () => {
    const { run } = sandbox(
      { 'project/web/skills/a b/SKILL.md': VAGUE },
      { gitRoots: ['project'], cwd: 'project/web' },
    );
    const log = JSON.parse((await run('check', '--format', 'sarif')).stdout);
    const schema = JSON.parse(
      readFileSync('node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json', 'utf8'),
    );
    const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
    ajv.validate({ ...schema, $schema: undefined, id: undefined }, log);
    expect(ajv.errors).toBeNull();
    const [{ results, tool }] = log.runs;
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('web/skills/a%20b/SKILL.md');
    expect(tool.driver.rules.filter(({ shortDescription, help }) => !shortDescription.text || !help.text)).toEqual([]);
  });
});

describe('large input', () => {
  const head = 'version: 1\ncases:\n  - id: a\n    prompt: b\n';
  it.each([
    ['a million items', `${head}    paraphrases: [${'a,'.repeat(1_000_000)}a]\n`],
    ['items just within the limit', `${head}    paraphrases: [${'1,'.repeat(220_000)}a]\n`],
    ['errors', `${head}    paraphrases: [${','.repeat(680_000)}]\n`],
    ['keys', head + Array.from({ length: 80_000 }, (_, index) => `k${index}: 1\n`).join('')],
  ])('reports a case file with %s, and its neighbour', { timeout: 60_000 }, async (_name, cases) => {
    const { json } = sandbox({ [`${OWN}/SKILL.md`]: VAGUE, [`${OWN}/evals/cases.yaml`]: cases });
    const rules = (await json('check')).diagnostics.map(({ rule }) => rule);
    expect(rules).toEqual(expect.arrayContaining(['invalid-eval-case', 'vague-description']));
  });

  it('adds thousands of cases, but no prompt that would spoil the file', { timeout: 60_000 }, async () => {
    const { json, run } = sandbox({
      [`${OWN}/SKILL.md`]: skillText(),
      'project/many.jsonl': jsonLines(
        ...Array.from({ length: 3000 }, (_, index) => turn(`Please send out the bill ${index}`)),
      ),
      'project/long.jsonl': jsonLines(turn('so it is '.repeat(200_000))),
    });
    expect((await json('eval', 'add', 'many.jsonl', '--skill', 'a')).added).toBe(3000);
    expect((await run('eval', 'add', 'long.jsonl', '--skill', 'a')).stderr).toContain('Nothing was added');
  });

  it('distils ten thousand memory entries', { timeout: 60_000 }, async () => {
    const lines = Array.from({ length: 10_000 }, (_, index) => `- Always answer briefly about invoices and ${index}\n`);
    const { json } = sandbox({ 'home/.outheis/human/memory/feedback.md': lines.join('') });
    expect((await json('distill')).proposals.map(({ evidence }) => evidence.length)).toEqual([10_000]);
  });

  it('moves a file that is larger than the heap', { timeout: 120_000 }, async () => {
    const { run, place } = sandbox({ [`${OWN}/SKILL.md`]: skillText(), [`${OWN}/model.bin`]: '' });
    truncateSync(place(`${OWN}/model.bin`), 600 * 2 ** 20);
    await run('move', 'a', '--to', 'personal', '--yes');
    expect(statSync(place('home/.claude/skills/a/model.bin')).size).toBe(600 * 2 ** 20);
  });
});

describe('ordinary files', () => {
  it('reads a transcript that is still being written', async () => {
    const { json } = sandbox({
      'project/live.jsonl': jsonLines(turn('First'), turn('Second')).trimEnd().slice(0, -20),
    });
    expect((await json('trace', 'live.jsonl')).traces.map(({ prompt }) => prompt)).toEqual(['First']);
  });

  const CSV = 'id,traceId,type,startTime,input,output\n1,t,GENERATION,2026-01-01T00:00:00Z,Who is late?,Nobody\n';
  it.each([
    ['as exported', CSV],
    ['with semicolons', `\ufeffsep=;\r\n${CSV.replaceAll(',', ';').replaceAll('\n', '\r\n')};;;;;\r\n`],
    ['with capitals and spaces', CSV.replace('id,traceId,type,startTime', 'ID,Trace ID,Type,Start Time')],
    ['below a title', `Events of "October"\n\n${CSV}`],
  ])('reads a CSV export %s', async (_name, text) => {
    const { json } = sandbox({ 'project/a.csv': text });
    expect((await json('trace', 'a.csv')).traces).toMatchObject([{ prompt: 'Who is late?', answer: 'Nobody' }]);
  });

  it.each([
    ['type', CSV.replace('type', 'kind')],
    ['name', CSV.replace('GENERATION', 'TOOL')],
  ])('names the column %s if a CSV export needs it and lacks it', async (column, text) => {
    const { run } = sandbox({ 'project/a.csv': text });
    expect((await run('trace', 'a.csv')).stderr).toContain(`lacks the column ${column}`);
  });
});
