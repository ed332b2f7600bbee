import { type Command, Option } from 'commander';
import {
  type AgentView,
  BASELINE_FILE,
  type CheckReport,
  checkAndRelease,
  checkFiles,
  filesToCheck,
  planFixes,
  type Project,
  ruleNamed,
  writeBaseline,
} from '../../api';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/wording';
import { tuneForQuickStart } from '../../platform/engine';
import { addCommand, type CommonFlags, repeatable, tokenCount, wholeNumber } from '../options';
import { openSession } from '../session';
import { pathOrSkillFolder } from '../skill-argument';
import { remark } from '../terminal';
import { applyFixes, printFixes } from './fixing';
import { CHECK_FORMATS, exitCodeOf, unsafeFixesHint } from './formats';

interface CheckFlags extends CommonFlags {
  readonly format: keyof typeof CHECK_FORMATS;
  readonly all?: boolean;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly diff?: boolean;
  readonly strict?: boolean;
  readonly quiet?: boolean;
  readonly rule?: readonly string[];
  readonly baseline: boolean;
  readonly writeBaseline?: boolean;
}

const withoutUnsafeFixes = (report: CheckReport): CheckReport => ({
  ...report,
  diagnostics: report.diagnostics.map((diagnostic) => ({ ...diagnostic, unsafeFixable: false })),
});

async function check(written: string[], flags: CheckFlags): Promise<void> {
  if (flags.diff && flags.format !== 'text' && flags.format !== 'json')
    throw new UserError(`--diff prints text or JSON, so it cannot be used with --format ${flags.format}.`);
  tuneForQuickStart();
  const roots = written.length > 0 ? written.map((each) => pathOrSkillFolder(each, flags)) : undefined;
  const rules = flags.rule
    ?.flatMap((list) => list.split(/[\s,]+/))
    .filter(Boolean)
    .map((id) => ruleNamed(id).id);
  const choose = (project: Project): string[] => filesToCheck(project, roots ?? [project.folder], flags.all);
  // Each step that writes is followed by a fresh look at the disk.
  const open = (): AgentView => openSession(flags, { roots, ignoresBaseline: flags.writeBaseline ?? !flags.baseline });
  const checked = (view: AgentView): [AgentView, string[]] => [
    view,
    checkAndRelease(view.project, roots ?? [view.project.folder], flags.all),
  ];
  const options = { withBaseline: flags.baseline, withInfos: !flags.quiet, withUnsafeFixes: flags.unsafeFixes, rules };
  if (flags.diff) {
    const view = open();
    const fixes = planFixes(view, choose, options);
    await printFixes(fixes, flags.format === 'json');
    const hint = flags.unsafeFixes ? undefined : unsafeFixesHint(checkFiles(...checked(view), options));
    if (hint) remark(hint);
    process.exitCode = Number(fixes.plan.steps.length > 0);
    return;
  }
  if (flags.fix) applyFixes(planFixes(open(), choose, options));
  if (flags.writeBaseline) {
    const count = writeBaseline(...checked(open()));
    remark(`Accepted ${countOf(count, 'finding')} in ${BASELINE_FILE}. From now on only new ones are reported.`);
  }
  const report = checkFiles(...checked(open()), options);
  // The unsafe fixes that are left after they were asked for have been tried, and could not be applied.
  CHECK_FORMATS[flags.format](flags.fix && flags.unsafeFixes ? withoutUnsafeFixes(report) : report);
  process.exitCode = exitCodeOf(report, flags.strict);
}

export function addCheck(program: Command): void {
  addCommand(
    program,
    'check [paths...]',
    "find problems in the project's skills, or in the given paths or skill names",
    Object.keys(CHECK_FORMATS),
  )
    .option('--all', 'also report on personal, enterprise and installed skills')
    .option('--fix', 'apply the safe fixes, which never change your wording')
    .option('--unsafe-fixes', 'with --fix or --diff, also apply fixes that change what the skill says or does')
    .addOption(new Option('--diff', 'print what --fix would change, and write nothing').conflicts('writeBaseline'))
    .option('--strict', 'also fail on warnings')
    .option('--quiet', 'show only errors and warnings')
    .addOption(
      new Option('--rule <rule>', 'report and fix only this rule; repeatable')
        .argParser(repeatable)
        .conflicts('writeBaseline'),
    )
    .option('--max-body-tokens <tokens>', 'report a body with more tokens than this (default: 5000)', tokenCount)
    .option('--max-description-chars <count>', 'report a description with more characters than this', wholeNumber)
    .option('--write-baseline', 'accept the current findings, so that only new ones are reported')
    .option('--no-baseline', 'also report the findings that the baseline accepts')
    .action(check);
}
