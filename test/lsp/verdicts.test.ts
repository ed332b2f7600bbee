import { describe, expect, it, vi } from 'vitest';
import { conclusionOf } from '../../client/src/evals/conclusion';
import { startServer } from '../support/language-server';
import { needs } from '../support/machine';
import { loads, sessionFile, skillText } from '../support/skills';
import { jsonLines, turn } from '../support/traces';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { CancellationTokenSource } from 'vscode-languageserver-protocol';

const SKILL = 'project/.claude/skills/invoices/SKILL.md';

/** Loads the skill if its text says "late". With `hang`, it starts a shell in a group of its own, as agents do. */
const AGENT = `
const fs = require('node:fs');
const file = '.claude/skills/invoices/SKILL.md';
if (fs.existsSync('{root}/hang')) {
  const shell = require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 30000)'], { detached: true });
  fs.writeFileSync('{root}/pids', process.pid + ' ' + shell.pid);
} else {
  const isFit = fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes('who is late');
  process.stdout.write(fs.readFileSync(isFit ? '{root}/loading' : '{root}/skipping'));
}`;
const VAGUE = skillText('description: Billing things');
const MENDED = skillText('description: Lists overdue invoices. Use when asked who is late.');

async function start() {
  const server = await startServer(
    {
      [SKILL]: VAGUE,
      'project/.claude/skills/invoices/evals/cases.yaml':
        'version: 1\ncases:\n  - id: late\n    prompt: Who is late?\n',
      'project/.skillwright.json': JSON.stringify({ evalCommand: [process.execPath, '{root}/agent.cjs'] }),
      'agent.cjs': AGENT,
      loading: jsonLines(turn('Who is late?', [loads('invoices')])),
      skipping: jsonLines(turn('Who is late?', [['Glob', { pattern: 'ledger' }]])),
    },
    { options: { isTrusted: true }, env: { PATH: '/nonexistent' } },
  );
  const file = server.place(SKILL);
  const events = [];
  server.onNotification('skillwright/evalRun', (event) => void events.push(event));
  const ask = (method, params = {}, ...token) => server.request(`skillwright/${method}`, { file, ...params }, ...token);
  const runCases = ({ runs = 1, isBaseline = false } = {}, ...token) =>
    ask('runCases', { only: ['late'], isBaseline, settings: { runs } }, ...token);
  const type = (text) =>
    server.notify('textDocument/didOpen', {
      textDocument: { uri: pathToFileURL(file).href, languageId: 'markdown', version: 1, text },
    });
  const conclude = (circumstances) => conclusionOf(events, { linkTo: (line) => `#L${line}`, ...circumstances });
  return { ...server, events, ask, runCases, type, conclude };
}

it('tests the text in the editor, saved or not', async () => {
  const { runCases, type, events, read } = await start();
  await type(MENDED);
  await runCases();
  expect(events).toMatchObject([{ outcome: 'pass' }]);
  expect(read(SKILL)).toBe(VAGUE);
});

it('names the level, the wording, the steps and the place of the repair', async () => {
  const { runCases, conclude } = await start();
  await runCases({ runs: 2 });
  const { state, notes } = conclude();
  expect([state, notes.length]).toEqual(['failed', 1]);
  expect(notes[0].markdown.replaceAll('\\', '')).toMatch(
    /activation level in 2 of 2 runs[^]*Who is late\?[^]*1\. .*Glob[^]*\[Repair at SKILL\.md:2\]\(#L2\)/,
  );
});

it('opens the report with the verdict and a link, and calls a steady failure not robust', async () => {
  const { runCases, ask } = await start();
  await runCases({ runs: 2 });
  const html = await ask('report');
  expect(html).toMatch(
    /<h1>invoices fails 1 of 1 case\.<\/h1>.*<b class="fail">late<[^]*href="command:skillwright\.openLine/,
  );
  expect(html).toContain('<td class="fail">0 of 1</td></tr>');
});

it('marks a baseline, and keeps it out of the comparison', async () => {
  const { runCases, ask, events, conclude, type } = await start();
  await runCases({ runs: 4 });
  events.length = 0;
  await runCases({ runs: 4, isBaseline: true });
  expect(conclude({ isBaseline: true })).toMatchObject({ state: 'skipped', why: expect.stringContaining('baseline') });
  expect(await ask('report')).not.toContain('<td class="pass">');
  await expect(ask('compare')).rejects.toThrow('other than baselines');
  await type(MENDED);
  await runCases({ runs: 4 });
  expect(await ask('comparisonPage')).toContain('<h1>invoices got better: 0 of 4 runs failed, against 4 before.</h1>');
});

it('offers the turns of all sessions', async () => {
  const { ask, write, project } = await start();
  for (let session = 0; session < 15; session++)
    write(`home/${sessionFile(project).replace(/\.jsonl$/, `${session}.jsonl`)}`, jsonLines(turn(`Turn ${session}`)));
  expect(await ask('turns', { keys: {} })).toHaveLength(15);
});

describe('a run that is broken off', () => {
  function isAlive(pid) {
    try {
      // In a container, nobody may collect a process that has ended.
      if (process.platform === 'linux') return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
      return process.kill(Number(pid), 0);
    } catch {
      return false;
    }
  }

  async function hanging() {
    needs('process trees');
    const server = await start();
    server.write('hang', '');
    const cancellation = new CancellationTokenSource();
    const summary = server.runCases({}, cancellation.token).catch(() => undefined);
    const pids = await vi.waitFor(() => /(\d+) (\d+)/.exec(server.read('pids')).slice(1), 10_000);
    expect(pids.map(isAlive)).toEqual([true, true]);
    const allEnd = () => vi.waitFor(() => expect(pids.map(isAlive)).toEqual([false, false]), 5000);
    return { ...server, cancellation, summary, allEnd };
  }

  it('is skipped when cancelled, also after a run that passed, and leaves no process', async () => {
    const { cancellation, summary, allEnd, events, conclude } = await hanging();
    cancellation.cancel();
    expect(await summary).toMatchObject({ cutShort: ['late'] });
    events.push({ outcome: 'pass', failures: [] });
    expect(conclude({ isCancelled: true, isCutShort: true }).state).toBe('skipped');
    await allEnd();
  });

  it('leaves no process when the server is told to exit', async () => {
    const { notify, allEnd } = await hanging();
    await notify('exit');
    await allEnd();
  });
});
