import type { PlatformPath } from 'node:path';
import type { Fix } from '../../../base/finding';
import { describeViolation, type Violation } from '../../../base/schemas/validate';
import { replace, type Span, spanAt } from '../../../base/span';
import { quoted } from '../../../base/wording';
import { defineRule, type Report, reportJsonError } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { type JsonFile, spanOfPart } from '../../../platform/json-file';
import { relativeWithSlashes } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import { flatSourceAt } from '../../common/manifests/flat-source';
import { fileOfProblem, type SetupProblem, type SourceProblem } from '../catalog/problems';
import type { SetupContext } from './context';

const DROPPED = 'Claude Code drops the whole plugin';
const PARTLY = 'Claude Code reports an error and loads the plugin without';
const REFUSED = 'Claude Code cannot add this marketplace';
const NOT_INSTALLED = 'The plugin cannot be installed';

const WITHOUT_JSON = {
  'plugin-index': 'Claude Code cannot read this file, so it loads no installed plugin',
  manifest: DROPPED,
  hooks: `${PARTLY} its hooks`,
  servers: 'None of these MCP servers start',
  marketplace: REFUSED,
};

const LOSSES = { marketplace: REFUSED, entry: NOT_INSTALLED, plugin: DROPPED };

const PATH_PROBLEMS = {
  outside: 'is outside the plugin',
  missing: 'does not exist',
  'not-a-folder': "is a file, not a skill's folder",
};

const SOURCE_PROBLEMS: Record<Exclude<SourceProblem, 'link-leaves'>, string> = {
  'no-dot': 'does not start with "./"',
  outside: 'contains "..", but must stay inside the repository',
  backslash: 'must use "/" instead of a backslash',
  missing: "does not exist (it is relative to the repository's root)",
  file: "is a file, not the plugin's folder",
};

function reportPath({ part, cause }: Extract<SetupProblem, { kind: 'bad-path' }>, report: Report): void {
  const written = String(part.value);
  const folder =
    cause === 'not-a-folder' && written.endsWith(`/${SKILL_FILE}`) ? written.slice(0, -SKILL_FILE.length) : '';
  report(
    spanOfPart(part),
    `${quoted(written, 100)} ${PATH_PROBLEMS[cause]}. Claude Code reports an error and skips this path.${folder && ` Write "${folder}".`}`,
    { fixes: folder ? changeTo(spanOfPart(part), folder) : [] },
  );
}

/** A fix that replaces a JSON value with this string. */
export const changeTo = (span: Span, text: string, { likely = true } = {}): Fix[] => [
  { title: `Change to "${text}"`, likely, edits: [replace(span, JSON.stringify(text))] },
];

function reportFatalValue(json: JsonFile, violation: Violation, effect: string, report: Report): void {
  const { value, path, expected } = violation;
  const span = json.locate(path, violation.kind === 'unknown-key' ? 'key' : 'value');
  const lacksDotSlash = typeof value === 'string' && expected.includes('"./"') && /^\w[^:]*$/.test(value);
  const fixes = lacksDotSlash ? changeTo(span, `./${value}`) : undefined;
  report(span, `${describeViolation(violation)} ${effect}.`, { fixes });
}

function reportSource(
  { part, cause, meant }: SetupProblem & { kind: 'bad-source' },
  files: FileStore,
  report: Report,
): void {
  const span = spanOfPart(part);
  if (cause === 'link-leaves')
    return report(
      span,
      `${meant} is a link to a folder outside the marketplace. ${PARTLY} it. Replace the link with a copy.`,
    );
  const flat = flatSourceAt(files, part);
  if (flat) return report(span, `${flat.problem}. ${NOT_INSTALLED}. ${flat.advice}`, { fixes: flat.fixes });
  const hint = meant ? ` Did you mean "${meant}"?` : '';
  report(span, `The source ${quoted(String(part.value), 100)} ${SOURCE_PROBLEMS[cause]}. ${NOT_INSTALLED}.${hint}`, {
    fixes: meant ? changeTo(span, meant) : undefined,
  });
}

/** Reports on a marketplace entry that another file of its plugin has an error. */
function reportEntry(
  { part, cause }: SetupProblem & { kind: 'entry-with-error' },
  path: PlatformPath,
  report: Report,
): void {
  const file = fileOfProblem(cause);
  const shown = relativeWithSlashes(path, path.resolve(part.json.file, '../..'), file);
  let fault = 'has an error.';
  if (cause.kind === 'not-json') fault = `is not valid JSON: ${cause.json.error?.reason ?? 'it cannot be parsed'}.`;
  if ('violation' in cause && cause.violation) fault = `is invalid: ${describeViolation(cause.violation)}`;
  report(spanOfPart(part), `${shown} ${fault} The plugin installs with an error until that is fixed.`, {
    related: [{ file, message: 'The file with the error' }],
  });
}

function reportProblem(problem: SetupProblem, files: FileStore, report: Report): void {
  switch (problem.kind) {
    case 'not-json':
      if (problem.role === 'settings') return;
      // The plugin installs without its servers, and the host says nothing.
      reportJsonError(
        problem.json,
        WITHOUT_JSON[problem.role],
        report,
        problem.role === 'servers' ? 'warning' : undefined,
      );
      return;
    case 'wrong-manifest':
      if (problem.loss !== 'value') reportFatalValue(problem.json, problem.violation, LOSSES[problem.loss], report);
      return;
    case 'bad-path':
      return reportPath(problem, report);
    case 'bad-source':
      return reportSource(problem, files, report);
    case 'reserved-name':
      return report(
        spanOfPart(problem.part),
        `The marketplace's name is reserved for Anthropic, or sounds official. ${REFUSED}. Start the name with ` +
          'your own.',
      );
    case 'entry-hooks-path':
      return report(
        spanOfPart(problem.part),
        `"hooks" in a marketplace entry must be an object, not a path. ${PARTLY} these hooks. Remove the key: ` +
          'hooks/hooks.json loads by default.',
      );
    case 'entry-with-error':
      return reportEntry(problem, files.path, report);
    case 'strict-conflict':
      return report(
        problem.json.locate(['name']),
        'The marketplace entry lists components with "strict": false, which conflicts with this manifest. ' +
          `${DROPPED}. Remove the manifest, or the components from the entry.`,
      );
    case 'not-installed': {
      const reason = problem.isOffered ? 'its installed files are gone' : 'no known marketplace offers it';
      return report(
        problem.json.locate(['enabledPlugins', problem.id], 'key'),
        `"${problem.id}" is enabled, but Claude Code does not load it: ${reason}. Install it again.`,
      );
    }
    case 'missing-plugin-dir':
      return report(
        spanAt(0, 0),
        'The plugin folder does not exist, so Claude Code reports an error. Correct the path.',
      );
    case 'foreign-dependency':
      return report(
        spanOfPart(problem.part),
        `The dependency "${problem.dependency}" is in another marketplace. This plugin installs with an error, ` +
          'and does not load until the user has the dependency too. ' +
          `${problem.isAllowed ? 'Tell users to add that marketplace first.' : 'Offer it in this marketplace, or remove the dependency.'}`,
        { severity: problem.isAllowed ? 'info' : undefined },
      );
    case 'invalid-root-manifest':
      return report(
        spanOfPart(problem.part),
        `${NOT_INSTALLED}: the plugin.json at its root is invalid. ` +
          `${problem.violation ? describeViolation(problem.violation) : 'It is not valid JSON.'} ` +
          'Fix that file, or add .claude-plugin/plugin.json, which is then read instead.',
        { related: [{ file: problem.causeFile, message: 'The invalid manifest' }] },
      );
    case 'dependency-out-of-range': {
      const { part, dependency, version } = problem;
      return report(
        spanOfPart(part),
        `The dependency ${quoted(dependency)} is at version ${version}, outside the range ` +
          `${quoted(String(part.value))}. The plugin cannot be installed, unless a git tag provides a matching ` +
          'version. Widen the range.',
        { severity: 'warning', fixes: changeTo(spanOfPart(part), `>=${version}`, { likely: false }) },
      );
    }
    case 'missing-dependency':
      return report(
        spanOfPart(problem.part),
        `The dependency "${problem.dependency}" is missing, so ${DROPPED}. Add that plugin, or remove the dependency.`,
      );
  }
}

export const brokenPlugin = defineRule<SetupContext>({
  id: 'broken-plugin',
  severity: 'error',
  target: 'claude-code',
  why:
    'Claude Code drops a whole plugin if its manifest has invalid JSON, a value of the wrong type or a path without ' +
    '`./`. A mistake in a marketplace can block every install.',
  check({ problems, files, report }) {
    for (const problem of problems) reportProblem(problem, files, report);
  },
});
