// `check --fix` and `check --diff`. Fixes are tried on a copy of the project in memory, and the result is one plan.
import { getOrAdd, groupBy } from '../../base/collections';
import type { FileEdits, Finding, RelatedFile } from '../../base/finding';
import { applyEdits } from '../../base/span';
import { runNow } from '../../base/task';
import { isReadOnly } from '../../catalog/model';
import { type Correction, compatibleCorrections, fileEditsOf, likelyEditsOf, safeEditsOf } from '../../lint/safe-fixes';
import { FileStore } from '../../platform/file-store';
import { isWritable, realPlace } from '../../platform/trees';
import { findingsOf } from '../../workspace/findings';
import type { AgentView, Project } from '../../workspace/project';
import { linkObstacle } from '../changes/guards';
import { editStep, type Plan, planOf } from '../changes/plans';
import { type CheckOptions, isSelected } from './check';

/** A mistake that a skill repeats is reported on one of its documents at a time, so it takes one pass for each. */
const MOST_PASSES = 200;

export interface FixPlan {
  readonly plan: Plan;
  /** The number of findings that the plan corrects. */
  readonly corrected: number;
  /** The files that have fixes but cannot be written, and the fixes that would have caused another problem. */
  readonly failures: readonly RelatedFile[];
}

/**
 * Asked again after each change, since a fix can make a skill lead to another document, or give a file its first
 * problem.
 */
type FileChooser = (project: Project) => readonly string[];

/** The project with some texts replaced, and what `check` would report on it. */
class Draft {
  readonly files: FileStore;
  findings: Finding[];
  private project: Project;

  constructor(
    original: Project,
    private readonly choose: FileChooser,
    private readonly withBaseline: boolean,
  ) {
    this.files = new FileStore(original.files.disk);
    this.project = runNow(original.reload(this.files));
    this.findings = this.check();
  }

  /** Applies corrections that were found in the current texts. Returns a function that takes them back. */
  apply(corrections: readonly Correction[]): () => void {
    const { files, project, findings } = this;
    // Several paths can be links to one file.
    const byFile = groupBy(corrections.flatMap(fileEditsOf), ({ file }) => files.realPath(file));
    const before = [...byFile.keys()].map((file) => ({ file, text: files.source(file).text }));
    for (const { file, text } of before) {
      const edits = byFile.get(file)!.flatMap((each) => each.edits);
      files.setUnsaved(file, applyEdits(text, edits));
    }
    // A skill's other documents have no effect on what the agents load.
    const isDocument = ({ finding: { file } }: Correction): boolean => project.skillFileOf(file) !== file;
    if (!corrections.every(isDocument)) this.project = runNow(project.reload());
    this.findings = this.check();
    return () => {
      for (const { file, text } of before) files.setUnsaved(file, text);
      this.project = project;
      this.findings = findings;
    };
  }

  /** The skill that a finding belongs to, or else its file. */
  subjectOf({ file }: Finding): string {
    return this.project.skillFileOf(file);
  }

  private check(): Finding[] {
    return this.choose(this.project).flatMap((file) =>
      findingsOf(this.project, file, { withBaseline: this.withBaseline }),
    );
  }
}

/** Stays the same when an edit elsewhere moves the finding. */
const identityOf = ({ file, rule, message }: Finding): string => `${file} ${rule} ${message}`;

/** The findings of `more` whose key occurs there more often than in `fewer`. */
function surplusOf(
  more: readonly Finding[],
  fewer: readonly Finding[],
  keyOf: (finding: Finding) => string,
): Finding[] {
  const known = groupBy(fewer, keyOf);
  return [...groupBy(more, keyOf)].flatMap(([key, same]) => same.slice(known.get(key)?.length ?? 0));
}

/** Tries corrections and takes them back. Returns the findings that they cause or fail to remove. */
function objectionsTo(draft: Draft, corrections: readonly Correction[]): Finding[] {
  const before = draft.findings;
  const undo = draft.apply(corrections);
  const after = draft.findings;
  undo();
  // Problems are counted by skill, because a fix in one document lets the same mistake be reported in the next.
  const caused = surplusOf(
    after.filter(({ severity }) => severity !== 'info'),
    before,
    (finding) => `${draft.subjectOf(finding)} ${finding.rule} ${finding.severity}`,
  );
  const removed = new Set(surplusOf(before, after, identityOf).map(identityOf));
  return [...caused, ...corrections.map(({ finding }) => finding).filter((each) => !removed.has(identityOf(each)))];
}

/** The candidates that can be applied together without harm. Each of the others is passed to `reject`. */
function harmlessAmong(
  draft: Draft,
  candidates: readonly Correction[],
  reject: (finding: Finding, objection: Finding) => void,
): Correction[] {
  const harmless: Correction[] = [];
  function sift(group: readonly Correction[]): void {
    const objections = objectionsTo(draft, [...harmless, ...group]);
    if (!objections[0]) return void harmless.push(...group);
    if (group.length === 1) return reject(group[0]!.finding, objections[0]);
    // Each try checks the whole project. The cause is most likely in a skill that got worse, so those go apart first.
    const worse = new Set(objections.map((objection) => draft.subjectOf(objection)));
    const parts = groupBy(group, ({ finding }) => worse.has(draft.subjectOf(finding)));
    const middle = group.length >> 1;
    for (const part of parts.size > 1 ? parts.values() : [group.slice(0, middle), group.slice(middle)]) sift(part);
  }
  if (candidates.length > 0) sift(candidates);
  return harmless;
}

/** Why a file must be left alone. */
function obstacleTo(view: AgentView, file: string): string | undefined {
  if (isReadOnly(view.entryOf(file))) return 'It belongs to the enterprise or to an installed plugin.';
  if (view.files.source(file).encoding !== 'utf-8') return 'It is not UTF-8, so writing it would lose characters.';
  const real = realPlace(file);
  if (!isWritable(real) || !isWritable(view.files.path.dirname(real))) return 'It is read-only.';
  return linkObstacle(view, file);
}

/**
 * Corrects what `checkFiles` reports with the same options, until nothing is left to correct. Safe fixes always apply,
 * even if they uncover a problem, as repaired YAML can. An unsafe fix applies only if no error or warning comes of it.
 */
export function planFixes(view: AgentView, choose: FileChooser, options: CheckOptions): FixPlan {
  const draft = new Draft(view.project, choose, options.withBaseline);
  const obstacles = new Map<string, string | undefined>();
  const rejected = new Map<string, RelatedFile>();
  const changed = new Set<string>();
  let corrected = 0;

  function correctionsBy(editsOf: typeof safeEditsOf): Correction[] {
    const canWrite = ({ file }: FileEdits): boolean => !getOrAdd(obstacles, file, () => obstacleTo(view, file));
    const fixable = draft.findings
      .filter((finding) => isSelected(finding, options) && editsOf(finding) && !rejected.has(identityOf(finding)))
      .filter((finding) => fileEditsOf({ finding, edits: editsOf(finding)! }).every(canWrite));
    const byFile = groupBy(fixable, ({ file }) => draft.files.realPath(file));
    return [...byFile.values()].flatMap((findings) => compatibleCorrections(findings, editsOf));
  }

  function reject(finding: Finding, objection: Finding): void {
    const result =
      identityOf(objection) === identityOf(finding)
        ? 'would not correct it'
        : `would cause a new ${objection.rule} ${objection.severity} in ${view.show(objection.file)}`;
    rejected.set(identityOf(finding), { file: finding.file, message: `The fix for ${finding.rule} ${result}.` });
  }

  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const safe = correctionsBy(safeEditsOf);
    const unsafe = safe.length === 0 && options.withUnsafeFixes ? correctionsBy(likelyEditsOf) : [];
    if (safe.length + unsafe.length === 0) break;
    const corrections = [...safe, ...harmlessAmong(draft, unsafe, reject)];
    draft.apply(corrections);
    for (const { file } of corrections.flatMap(fileEditsOf)) changed.add(file);
    corrected += corrections.length;
  }

  const steps = [...changed].sort().map((file) => editStep(view.files.source(file), draft.files.source(file).text));
  const blocked = [...obstacles].flatMap(([file, message]) => (message ? { file, message } : []));
  return { plan: planOf(view, 'check --fix', steps), corrected, failures: [...blocked, ...rejected.values()] };
}
