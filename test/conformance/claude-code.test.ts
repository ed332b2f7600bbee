import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { runNow } from '../../server/src/base/task';
import { listingText } from '../../server/src/catalog/listing';
import { listedSubagents } from '../../server/src/features/preview/listing';
import { brokenPlugins, typeableCommands } from '../../server/src/hosts/claude-code/catalog/visibility';
import { assemble } from '../../server/src/hosts/claude-code/prompt/assembly';
import { listingOf } from '../../server/src/hosts/claude-code/prompt/listing';
import { disk } from '../../server/src/platform/disk';
import { FileStore } from '../../server/src/platform/file-store';
import { runInjectedCommand } from '../../server/src/platform/shells';
import { filesToCheck } from '../../server/src/workspace/file-kinds';
import { Project } from '../../server/src/workspace/project';
import { needs, withSlashes } from '../support/machine';
import { readLines } from '../support/sandbox';
import { recordedSandbox } from './recorded';

function open(testCase, options) {
  if (testCase.gitRoots?.length) needs('git');
  const { root, place, portable } = recordedSandbox(testCase.files, testCase);
  for (const folder of testCase.gitRoots ?? [])
    execFileSync('git', ['init', '--quiet', place(folder)], { stdio: 'ignore' });
  const env = JSON.parse(JSON.stringify(testCase.env ?? {}).replaceAll('{root}', withSlashes(root)));
  const system = { platform: 'linux', home: place('home'), env: { ...options.env, ...env }, now: Date.now };
  const places = {
    managedDir: place('managed'),
    pluginDirs: testCase.pluginDirs?.map(place),
    addDirs: testCase.addDirs?.map(place),
  };
  const project = new Project(new FileStore(disk), system, place(testCase.cwd ?? 'project'), { ...places, ...options });
  const view = runNow(project.load([project.folder])).primary;
  return { portable, place, view, catalog: view.catalog };
}

// Known to differ from the recording; docs/claude-code.md says why.
const UNKNOWN_OPTION = 'git log --bogus-flag';

describe.each(['host-cases', 'further-cases', 'manifest-cases', 'workflow-cases'])(
  'as recorded on Claude Code: %s',
  (name) => {
    it.each(readLines(`test/conformance/${name}.jsonl`))('$id', async (testCase) => {
      if (testCase.id === 'permissions/own-file-rules') needs('Linux file names');
      const wanted = testCase.expect;
      const { portable, view, catalog } = open(testCase, {
        contextWindow: wanted.contextWindow,
        env: { CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1' },
      });
      expect(portable(listingText(listingOf(catalog)))).toBe(wanted.listing);
      expect(typeableCommands(catalog)).toEqual(wanted.commands);
      expect(brokenPlugins(catalog).length > 0).toBe(wanted.pluginErrors.length > 0);

      for (const { input, prompt, refused } of wanted.invocations) {
        const resolved = view.agent.resolve(catalog, input, view.show);
        const call = [view.files, catalog, resolved.entry, resolved.args];
        // These cases ask what is permitted. What the programs print depends on the machine.
        if (name === 'further-cases' && testCase.id.startsWith('permissions/')) {
          const [{ command, permission }] = assemble(...call).commands;
          if (command === UNKNOWN_OPTION) continue;
          expect([command, permission.outcome]).toEqual([
            command,
            refused === 'command-not-allowed' ? 'refused' : 'allowed',
          ]);
          continue;
        }
        if (!resolved.refused && resolved.entry.kind !== 'workflow' && assemble(...call).commands.length > 0)
          needs('bash');
        const result = resolved.refused
          ? resolved
          : await view.agent.invocation(...call).runCommands(runInjectedCommand);
        expect([input, result.refused ?? portable(result.text)]).toEqual([input, refused ?? prompt]);
      }
    });
  },
);

describe('installs, as recorded on Claude Code', () => {
  it.each(['install-cases', 'further-install-cases'].flatMap((name) => readLines(`test/conformance/${name}.jsonl`)))(
    '$id',
    (testCase) => {
      const { view, catalog } = open(testCase, { env: { CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1' } });
      const errors = filesToCheck(view.project, [view.project.folder])
        .flatMap((file) => findingsOf(view.project, file))
        .filter(({ severity }) => severity === 'error');
      const { installs, commands = [], listing } = testCase.expect;
      expect(errors.some(({ file }) => file.includes('.claude-plugin'))).toBe(!installs);
      expect(typeableCommands(catalog.asInstalled())).toEqual(commands);
      if (!installs) return;
      expect(errors).toEqual([]);
      expect(listingText(listingOf(catalog.asInstalled()))).toBe(listing);
    },
  );
});

describe("links among a plugin's commands", () => {
  it('get a warning, or an info if they lead to another of its commands', () => {
    const testCase = readLines('test/conformance/workflow-cases.jsonl').find(
      ({ id }) => id === 'commands/plugin-links',
    );
    const { view, place } = open(testCase, {});
    const severityIn = (name) =>
      findingsOf(view.project, place(`project/kit/commands/${name}.md`)).find(({ rule }) => rule === 'ignored-file')
        ?.severity;
    expect(['feed', 'again', 'outer'].map(severityIn)).toEqual([undefined, 'info', 'warning']);
  });
});

describe('subagents, as recorded on Claude Code', () => {
  it.each(readLines('test/conformance/subagent-cases.jsonl'))('$id', (testCase) => {
    const told = (subagents) => subagents.map(({ name, description, tools }) => [name, description, tools]).sort();
    expect(told(listedSubagents(open(testCase, {}).view, 'here'))).toEqual(told(testCase.expect.subagents));
  });

  it.each(readLines('test/conformance/installed-subagent-cases.jsonl'))('as installed: $id', (testCase) => {
    const names = listedSubagents(open(testCase, {}).view, 'installed').map(({ name }) => name);
    expect(names).toEqual(testCase.expect.names);
  });
});

describe('injected commands, as recorded on Claude Code', () => {
  it.each(readLines('test/conformance/guard-cases.jsonl'))(
    'runs none that it refuses, and reports none that it runs: $id',
    (testCase) => {
      const { view, catalog } = open(testCase, {});
      const wrong = testCase.expect.invocations.flatMap(({ input, refused }) => {
        const { entry } = view.agent.resolve(catalog, input, view.show);
        const [{ command, permission }] = assemble(view.files, catalog, entry, '').commands;
        const isRun = !view.agent.invocation(view.files, catalog, entry, '').refusal();
        if (refused === 'command-not-allowed') return isRun ? [`runs ${command}`] : [];
        return permission.outcome === 'refused' ? [`reports ${command}`] : [];
      });
      expect(wrong).toEqual([]);
    },
  );
});

describe('mistakes and false alarms from public bug reports', () => {
  it.each(
    ['report-cases', 'plugin-report-cases', 'missed-cases', 'false-alarm-cases'].flatMap((name) =>
      readLines(`test/conformance/${name}.jsonl`),
    ),
  )('$id', (testCase) => {
    if (testCase.id.includes('run-bit')) needs('run bits');
    const { view, place } = open(testCase, { target: testCase.target });
    const file = place(testCase.file);
    const lineOf = (offset) => view.files.source(file).text.slice(0, offset).split('\n').length;
    const problems = findingsOf(view.project, file).filter(({ severity }) => severity !== 'info');
    if (testCase.expect === 'quiet') expect(problems).toEqual([]);
    else
      expect(
        problems.some(
          ({ span }) =>
            testCase.line === null || (lineOf(span.start) <= testCase.line && testCase.line <= lineOf(span.end)),
        ),
      ).toBe(true);
  });
});
