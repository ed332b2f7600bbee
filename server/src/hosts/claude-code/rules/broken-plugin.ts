import type { Fix } from '../../../base/finding';
import { describeViolation, type Violation } from '../../../base/schemas/validate';
import { replace, spanAt, type Span } from '../../../base/span';
import { quoted } from '../../../base/wording';
import { defineRule, reportJsonError, type Report } from '../../../lint/rule';
import { spanOfPart, type JsonFile } from '../../../platform/json-file';
import type { SetupProblem, SourceProblem } from '../catalog/problems';
import type { SetupContext } from './context';

const DROPPED = 'Claude Code drops the whole plugin';
const PARTLY = 'Claude Code reports an error and loads the plugin without';
const REFUSED = 'Claude Code cannot add this marketplace';
const NOT_INSTALLED = 'This plugin cannot be installed';

const WITHOUT_JSON = {
  'plugin-index': 'Claude Code cannot read this file, so it loads no installed plugin',
  manifest: DROPPED,
  hooks: `${PARTLY} its hooks`,
  servers: 'None of these MCP servers starts',
  marketplace: REFUSED,
};

const LOSSES = { marketplace: REFUSED, entry: NOT_INSTALLED, plugin: DROPPED };

const PATH_PROBLEMS = {
  outside: 'leaves the plugin',
  missing: 'does not exist',
  'not-a-folder': "is a file; name the skill's folder",
};

const SOURCE_PROBLEMS: Record<Exclude<SourceProblem, 'link-leaves'>, string> = {
  'no-dot': 'a local source must start with "./"',
  outside: 'a source counts from the root of the repository, and must not hold ".."',
  backslash: 'a source is written with "/"',
  missing: "nothing is at this path, which counts from the repository's root",
  file: "this is a file, not the plugin's folder",
};

/** A fix that replaces a JSON value with this string. */
export const changeTo = (span: Span, text: string, { likely = true } = {}): Fix[] => [
  { title: `Change to "${text}"`, likely, edits: [replace(span, JSON.stringify(text))] },
];

function reportFatalValue(json: JsonFile, violation: Violation, effect: string, report: Report): void {
  const { value, path, expected } = violation;
  const span = json.locate(path, violation.kind === 'unknown-key' ? 'key' : 'value');
  const lacksDotSlash = typeof value === 'string' && expected.includes('"./"') && /^\w[^:]*$/.test(value);
  const fixes = lacksDotSlash ? changeTo(span, `./${value}`) : undefined;
  report(span, `${effect}. ${describeViolation(violation)}`, { fixes });
}

function reportSource({ part, cause, meant }: SetupProblem & { kind: 'bad-source' }, report: Report): void {
  const span = spanOfPart(part);
  if (cause === 'link-leaves')
    return report(span, `${PARTLY} ${meant}: it is a link that leaves the marketplace. Copy the skill into it.`);
  const hint = meant ? ` Did you mean "${meant}"?` : '';
  report(span, `${NOT_INSTALLED}: ${SOURCE_PROBLEMS[cause]}.${hint}`, {
    fixes: meant ? changeTo(span, meant) : undefined,
  });
}

function reportProblem(problem: SetupProblem, report: Report): void {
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
      return report(
        spanOfPart(problem.part),
        `${quoted(String(problem.part.value), 100)} ${PATH_PROBLEMS[problem.cause]}. Claude Code reports an error and skips this path.`,
      );
    case 'bad-source':
      return reportSource(problem, report);
    case 'reserved-name':
      return report(
        spanOfPart(problem.part),
        `${REFUSED}: its name is reserved for Anthropic, or sounds official. Start it with your own name.`,
      );
    case 'entry-hooks-path':
      return report(
        spanOfPart(problem.part),
        `${PARTLY} these hooks: an entry takes hooks only as a map, not as a path. hooks/hooks.json loads without being named.`,
      );
    case 'entry-with-error':
      return report(
        spanOfPart(problem.part),
        'This plugin installs with an error, because its hooks do not load. Fix their file.',
        {
          related: [{ file: problem.causeFile, message: 'The cause' }],
        },
      );
    case 'strict-conflict':
      return report(
        problem.json.locate(['name']),
        `${DROPPED}: its marketplace entry has "strict": false and names components, ` +
          'which conflicts with this manifest. Remove one of the two.',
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
        'This plugin folder does not exist, so Claude Code reports an error. Correct the path.',
      );
    case 'foreign-dependency':
      return report(
        spanOfPart(problem.part),
        `"${problem.dependency}" is in another marketplace. This plugin installs with an error, and nothing of it loads ` +
          `until the user has that one too. ${problem.isAllowed ? 'Tell users to add that marketplace first.' : 'Offer it in this marketplace, or remove the dependency.'}`,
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
        `${quoted(dependency)} is at version ${version}, which ${quoted(String(part.value))} does not allow. This plugin cannot be installed, unless a git tag provides a version that fits. Widen the range.`,
        { severity: 'warning', fixes: changeTo(spanOfPart(part), `>=${version}`, { likely: false }) },
      );
    }
    case 'missing-dependency':
      return report(
        spanOfPart(problem.part),
        `${DROPPED}, because the plugin "${problem.dependency}" that it depends on is not there.`,
      );
  }
}

export const brokenPlugin = defineRule<SetupContext>({
  id: 'broken-plugin',
  severity: 'error',
  target: 'claude-code',
  why:
    'Invalid JSON, a value of the wrong shape or a path without `./` in the manifest drops the whole plugin, and a missing path drops ' +
    'that part. In a marketplace, a bad `name` or `owner` stops every install, and a bad entry its own. ' +
    'A dependency whose version in the same marketplace is outside the range is a warning.',
  check({ problems, report }) {
    for (const problem of problems) reportProblem(problem, report);
  },
});
