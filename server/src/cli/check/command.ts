import { type Command, Option } from 'commander';
import { type AgentView, BASELINE_FILE, checkFiles, filesToCheck, fixFiles, ruleNamed, writeBaseline } from '../../api';
import { countOf } from '../../base/wording';
import { addCommand, type CommonFlags, repeatable, tokenCount } from '../options';
import { showFile } from '../paths';
import { openSession } from '../session';
import { pathOrSkillFolder } from '../skill-argument';
import { remark } from '../terminal';
import { CHECK_FORMATS, exitCodeOf } from './formats';

interface CheckFlags extends CommonFlags {
  readonly format: keyof typeof CHECK_FORMATS;
  readonly all?: boolean;
  readonly fix?: boolean;
  readonly strict?: boolean;
  readonly quiet?: boolean;
  readonly rule?: readonly string[];
  readonly baseline: boolean;
  readonly writeBaseline?: boolean;
}

function check(written: string[], flags: CheckFlags): void {
  const roots = written.length > 0 ? written.map((each) => pathOrSkillFolder(each, flags)) : undefined;
  const rules = flags.rule
    ?.flatMap((list) => list.split(/[\s,]+/))
    .filter(Boolean)
    .map((id) => ruleNamed(id).id);
  // Each step that writes is followed by a fresh look at the disk.
  const open = (): [AgentView, string[]] => {
    const view = openSession(flags, { roots, ignoresBaseline: flags.writeBaseline ?? !flags.baseline });
    return [view, filesToCheck(view.project, roots ?? [view.project.folder], flags.all)];
  };
  if (flags.fix) {
    const { fixed, failures } = fixFiles(...open(), rules);
    for (const { file, message } of failures) remark(`Could not fix ${showFile(file)}: ${message}`);
    remark(`Fixed ${countOf(fixed, 'file')}.`);
  }
  if (flags.writeBaseline) {
    const count = writeBaseline(...open());
    remark(`Accepted ${countOf(count, 'finding')} in ${BASELINE_FILE}. From now on only new ones are reported.`);
  }
  const report = checkFiles(...open(), { withBaseline: flags.baseline, withInfos: !flags.quiet, rules });
  CHECK_FORMATS[flags.format](report);
  process.exitCode = exitCodeOf(report, flags.strict);
}

export function addCheck(program: Command): void {
  addCommand(
    program,
    'check [paths...]',
    'report problems in every skill under the paths, or in the skills of these names (default: the project)',
    Object.keys(CHECK_FORMATS),
  )
    .option('--all', 'report on the other levels and the plugins too')
    .option('--fix', 'apply the fixes that keep every word')
    .option('--strict', 'fail on warnings too')
    .option('--quiet', 'leave out infos')
    .addOption(
      new Option('--rule <rule>', 'report and fix only this rule; repeatable')
        .argParser(repeatable)
        .conflicts('writeBaseline'),
    )
    .option('--max-body-tokens <tokens>', 'the size above which a body is reported (default: 5000)', tokenCount)
    .option('--write-baseline', "accept today's findings, so that only new ones are reported")
    .option('--no-baseline', 'report accepted findings too')
    .action(check);
}
