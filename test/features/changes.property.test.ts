import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import * as api from '../../server/src/api';
import { UserError } from '../../server/src/base/errors';
import { disk } from '../../server/src/platform/disk';
import { removeTree } from '../../server/src/platform/trees';
import { skillText } from '../support/skills';
import { snapshot } from '../support/snapshot';

const OWN = 'project/.claude/skills/a';
const PERSONAL = 'home/.claude/skills/a';

const write = (file, text, mode = 0o644) => {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode });
};

/** Each adds one thing to a skill's folder. */
const PARTS = {
  script: (at, text) => write(at('scripts/run.sh'), text, 0o755),
  private: (at, text) => write(at('clients.md'), text, 0o600),
  binary: (at, text) => write(at('assets/map.bin'), `\0\r\n${text}`),
  env: (at, text) => write(at('config/.env'), text),
  dotFile: (at, text) => write(at('.editorconfig'), text),
  repository: (at, text) => write(at('vendor/words/.git/HEAD'), text),
  packages: (at, text) => write(at('node_modules/x/index.js'), text),
  results: (at, text) => write(at('evals/results/1.json'), text),
  emptyFolder: (at) => fs.mkdirSync(at('output')),
  link: (at) => fs.symlinkSync('SKILL.md', at('README.md')),
  brokenLink: (at) => fs.symlinkSync('nowhere', at('gone')),
  hardLink: (at) => fs.linkSync(at('SKILL.md'), at('twin.md')),
  readOnlyFolder: (at, text) => {
    write(at('fixed/words.txt'), text, 0o444);
    fs.chmodSync(at('fixed'), 0o555);
  },
};

const carryOut = async (plan) => api.applyPlan(await plan);
const files = (view) => api.filesToCheck(view.project, [view.project.folder], true);
const trace = { prompt: 'Who is late?', origin: 'a.jsonl', format: 'claude-code', skills: [], tools: [], answer: null };

const COMMANDS = {
  move: (view, entry) => carryOut(api.transferPlan(view, entry, 'personal', true)),
  copy: (view, entry) => carryOut(api.transferPlan(view, entry, 'personal', false)),
  sync: (view, entry) => carryOut(api.syncPlan(view, entry.baseDir)),
  bundle: (view, entry) =>
    carryOut(
      api.bundlePlan(view, [entry.baseDir], { name: 'kit', out: `${view.project.folder}/out/kit`, marketplace: true }),
    ),
  new: (view) => carryOut(api.newSkillPlan(view, 'personal', { name: 'b', template: 'task', does: 'Books trains' })),
  fix: (view) => api.applyPlan(api.planFixes(view, () => files(view), { withBaseline: true, withInfos: true }).plan),
  baseline: (view) => api.writeBaseline(view, files(view)),
  addCase: (view, entry) => api.addCases(view, entry, [trace], 'loaded'),
};

const WRITES = [
  'renameSync',
  'writeFileSync',
  'copyFileSync',
  'mkdirSync',
  'symlinkSync',
  'chmodSync',
  'rmSync',
  'unlinkSync',
  'rmdirSync',
];

/** Lets one write fail. After a kill, all later ones fail too. Returns how many were tried. */
async function withFailure({ at, isKill, isOtherDisk }, work) {
  let count = 0;
  for (const name of WRITES) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      count++;
      if (count === at || (isKill && count > at)) throw new Error('injected');
      const [from, to] = args.map((arg) => String(arg).includes('/.skillwright/'));
      if (isOtherDisk && name === 'renameSync' && from !== to) throw new Error('EXDEV');
      return real(...args);
    });
  }
  try {
    await work();
    return { count, hasSucceeded: true };
  } catch (error) {
    if (!(error instanceof UserError) && !error.message.includes('injected')) throw error;
    return { count, hasSucceeded: false };
  } finally {
    vi.restoreAllMocks();
  }
}

async function inWorld({ own, personal, command }, use) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'skillwright-')));
  for (const [folder, parts] of [[OWN, own], ...(personal ? [[PERSONAL, personal]] : [])]) {
    const at = (name) => path.join(root, folder, name);
    write(at('SKILL.md'), skillText(command === 'fix' ? 'description: Posts to #status. Use when down.' : '', folder));
    for (const part of parts) PARTS[part](at, folder);
  }
  fs.mkdirSync(`${root}/home`, { recursive: true });
  const system = { platform: process.platform, home: `${root}/home`, env: {}, now: Date.now };
  const open = () =>
    api.openProject(disk, system, `${root}/project`, { managedDir: `${root}/managed` }, { show: String }).primary;
  const view = open();
  const run = () => COMMANDS[command](view, view.entryOf(path.join(root, OWN, 'SKILL.md')));
  try {
    return await use({ root, open, run });
  } finally {
    removeTree(root);
  }
}

it.skipIf(process.platform === 'win32')(
  'leaves the old state or the new, and restores the old',
  { timeout: 300_000 },
  async () => {
    const parts = fc.subarray(Object.keys(PARTS));
    const world = fc.record({
      own: parts,
      personal: fc.option(parts, { freq: 3 }),
      command: fc.constantFrom(...Object.keys(COMMANDS)),
    });
    const failure = fc.record({ share: fc.noBias(fc.nat(110)), isKill: fc.boolean(), isOtherDisk: fc.boolean() });
    const outcomes = { old: 0, new: 0 };

    const property = fc.asyncProperty(world, failure, async (chosen, { share, ...how }) => {
      const whole = await inWorld(chosen, async ({ root, run }) => {
        const { count } = await withFailure({ ...how, at: Infinity }, run);
        return { count, state: snapshot(root) };
      });
      await inWorld(chosen, async ({ root, open, run }) => {
        const old = snapshot(root);
        const { hasSucceeded } = await withFailure({ ...how, at: Math.ceil((whole.count * share) / 100) }, run);
        api.recoverChanges(open());
        const isOld = JSON.stringify(snapshot(root)) === JSON.stringify(old);
        outcomes[isOld ? 'old' : 'new']++;
        expect(snapshot(root)).toEqual(hasSucceeded ? whole.state : old);
        if (isOld) return expect(api.listBackups(open())).toEqual([]);
        api.applyPlan(api.restorePlan(open()));
        expect(snapshot(root)).toEqual(old);
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
    expect(Math.min(outcomes.old, outcomes.new)).toBeGreaterThan(50);
  },
);
