import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { SKILL_FILE } from '../catalog/skill-folders';
import { casesFileOf } from '../evals/cases';
import { isInside } from '../files/paths';
import { withBomOf } from '../files/source';
import type { RatedFinding } from '../lint/policy';
import { safeEditsOf } from '../lint/safe-fixes';
import { BodyThread } from '../node/body-thread';
import { optimiseLess } from '../node/compiler';
import { writeAtomically } from '../node/writing';
import { BASELINE_FILE, baselineText, fingerprint } from '../project/baseline';
import { messageOf, unique } from '../text/values';
import { countOf } from '../text/wording';
import { countProblems } from '../views/problems';
import { CHECK_FORMATS, reportOf } from './check-formats';
import { addCommand, type CommonFlags, wholeNumber } from './options';
import { existingPath, showFile } from './paths';
import { openSession, type Session, type SessionOptions } from './session';
import { remark } from './terminal';

interface CheckFlags extends CommonFlags {
  readonly format: keyof typeof CHECK_FORMATS;
  readonly all?: boolean;
  readonly fix?: boolean;
  readonly strict?: boolean;
  readonly quiet?: boolean;
  readonly baseline: boolean;
  readonly writeBaseline?: boolean;
}

/** The files to report on: those under the paths, and with `--all` those of every level. */
function filesToCheck({ project, catalog, files }: Session, paths: readonly string[], all = false): string[] {
  const places = unique([...paths, ...paths.map((path) => files.realPath(path))]);
  const isWanted = (file: string): boolean => all || places.some((place) => isInside(files.path, place, file));
  const skills = catalog.entries.filter(({ declared }) => !declared?.isInline).map(({ file }) => file);
  const withEvals = catalog.entries.flatMap(({ baseDir }) =>
    baseDir && files.spelling(baseDir, 'evals') ? [casesFileOf(files, baseDir)] : [],
  );
  const others = [
    ...withEvals,
    ...(project.outheis?.all ?? []).filter(({ file }) => !file.includes('site-packages')).map(({ file }) => file),
    ...project.otherProblems().map(({ file }) => file),
  ];
  return unique([
    ...skills.filter((file) => isWanted(file) || isWanted(files.realPath(file))),
    ...others.filter(isWanted),
  ]).sort();
}

function fixFiles({ project, files }: Session, chosen: readonly string[]): void {
  let fixed = 0;
  for (const file of chosen.filter((each) => project.findings(each).some(safeEditsOf))) {
    const source = files.source(file);
    const mended = project.fixedText(file);
    if (mended === source.text || project.entryOf(file).plugin?.origin === 'installed') continue;
    try {
      writeAtomically(file, withBomOf(source, mended));
      fixed++;
    } catch (error) {
      remark(`Could not fix ${showFile(file)}: ${messageOf(error)}`);
    }
  }
  remark(`Fixed ${countOf(fixed, 'file')}.`);
}

/** Entries of files that were not checked this time stay. */
function writeBaseline({ project, files }: Session, chosen: readonly string[]): void {
  const { folder } = project.config;
  const accepted = new Map(
    Object.entries(project.baseline.accepted).filter(([path]) => files.kind(files.path.join(folder, path))),
  );
  let count = 0;
  for (const file of chosen) {
    const prints = project
      .findings(file, { withBaseline: false })
      .map((finding) => fingerprint(files.source(file).text, finding));
    if (prints.length > 0) accepted.set(project.relativePath(file), prints);
    else accepted.delete(project.relativePath(file));
    count += prints.length;
  }
  writeAtomically(files.path.join(folder, BASELINE_FILE), baselineText(Object.fromEntries(accepted)));
  remark(`Accepted ${countOf(count, 'finding')} in ${BASELINE_FILE}. From now on only new ones are reported.`);
}

/** With fewer, starting a thread takes more time than it saves. */
const MANY_SKILLS = 300;

async function check(written: string[], flags: CheckFlags): Promise<void> {
  const roots = written.length > 0 ? written.map(existingPath) : undefined;
  const open = (onScanned?: SessionOptions['onScanned']): [Session, string[]] => {
    const session = openSession(flags, {
      roots,
      ignoresBaseline: flags.writeBaseline ?? !flags.baseline,
      onScanned,
    });
    return [session, filesToCheck(session, roots ?? [session.project.folder], flags.all)];
  };
  if (flags.fix) fixFiles(...open());
  if (flags.writeBaseline) writeBaseline(...open());

  let bodies: BodyThread | undefined;
  const [{ project, files }, chosen] = open((opened, scan) => {
    if (scan.skillFiles.size < MANY_SKILLS) return;
    if (availableParallelism() > 1) bodies = new BodyThread(opened, scan);
    optimiseLess();
  });
  await bodies?.finish(chosen);
  const findings: RatedFinding[] = chosen
    .flatMap((file) => project.findings(file, { withBaseline: flags.baseline }))
    .filter(({ severity }) => !flags.quiet || severity !== 'info');
  const skills = unique(
    chosen.filter((file) => files.path.basename(file) === SKILL_FILE).map((file) => files.realPath(file)),
  ).length;
  CHECK_FORMATS[flags.format](reportOf(files, findings, skills));
  const { errors, warnings } = countProblems(findings);
  process.exitCode = errors > 0 || (flags.strict && warnings > 0) ? 1 : 0;
}

export function addCheck(program: Command): void {
  addCommand(
    program,
    'check [paths...]',
    'report problems in every skill under the paths (default: the project)',
    Object.keys(CHECK_FORMATS),
  )
    .option('--all', 'report on the other levels and the plugins too')
    .addOption(
      new Option('--target <target>', 'what the skills are written for (default: claude-code)').choices([
        'claude-code',
        'spec',
      ]),
    )
    .option('--fix', 'apply the fixes that keep every word')
    .option('--strict', 'fail on warnings too')
    .option('--quiet', 'leave out infos')
    .option('--max-body-tokens <tokens>', 'the size above which a body is reported (default: 5000)', wholeNumber)
    .option('--write-baseline', "accept today's findings, so that only new ones are reported")
    .option('--no-baseline', 'report accepted findings too')
    .action(check);
}
