import { explainStatus } from '../catalog/explain';
import { type Catalog, type Entry, statusOf } from '../catalog/model';
import { brokenPlugins, modelCanInvoke, typeableCommands, userCanInvoke } from '../catalog/visibility';
import { lineNumberAt } from '../files/source';
import { HOST_VERSION } from '../hosts/claude-code';
import { conflictsOf } from '../lint/conflicts';
import type { RatedFinding } from '../lint/policy';
import type { Project } from '../project/project';
import { lineFor, listingOf } from '../prompt/listing';
import type { SkillRow, Tree } from '../protocol';
import { bodyTokens } from '../skill/sizes';
import { effectiveDescription, readSkill } from '../skill/skill';
import type { Task } from '../text/task';
import { estimateTokens } from '../text/tokens';
import { unique } from '../text/values';
import { shorten } from '../text/wording';
import { outheisTree } from './outheis';
import { countProblems } from './problems';

function invokedBy(entry: Entry): SkillRow['invokedBy'] {
  // That a skill is turned off shows in its status.
  const unswitched = entry.cause === 'turned-off' ? { ...entry, override: undefined } : entry;
  const [user, model] = [userCanInvoke(unswitched), modelCanInvoke(unswitched)];
  return user && model ? 'both' : user ? 'user' : model ? 'model' : 'nobody';
}

function rowOf(project: Project, catalog: Catalog, entry: Entry, findings: readonly RatedFinding[]): SkillRow {
  const { tokenizer } = project.lintOptions;
  const line = listingOf(catalog).lineOf.get(entry);

  const { command, level, kind, file } = entry;
  const skill = entry.declared?.isInline ? entry.skill : readSkill(project.files.source(file));
  return {
    command,
    level,
    kind,
    file,
    status: statusOf(entry),
    shadowedBy: entry.shadowedBy?.file,
    reason: explainStatus(entry, project.show),
    plugin: entry.plugin?.name,
    description: shorten(effectiveDescription(skill, ''), 300),
    invokedBy: invokedBy(entry),
    listed: !line ? 'no' : line.isDropped ? 'dropped' : entry.override?.mode === 'name-only' ? 'name-only' : 'full',
    listingChars: line?.fullWidth ?? 0,
    tokens: { listing: estimateTokens(lineFor(catalog, entry), tokenizer), body: bodyTokens(skill, tokenizer) },
    problems: countProblems(findings),
  };
}

export function* treeOf(project: Project, catalog: Catalog): Task<Tree> {
  const skills: SkillRow[] = [];
  for (const entry of catalog.entries) {
    skills.push(rowOf(project, catalog, entry, entry.declared?.isInline ? [] : project.findings(entry.file)));
    yield;
  }
  const fileProblems = unique(project.otherProblems().map(({ file }) => file))
    .flatMap((file) => project.findings(file))
    .filter(({ severity }) => severity !== 'info')
    .map(({ file, span, severity, message }) => ({
      file,
      line: lineNumberAt(project.files.source(file), span.start),
      severity,
      message,
    }));
  return {
    project: project.folder,
    hostVersion: HOST_VERSION,
    skills,
    conflicts: conflictsOf(catalog),
    commands: typeableCommands(catalog),
    brokenPlugins: brokenPlugins(catalog),
    budget: { ...listingOf(catalog).budget, contextWindow: catalog.setup.contextWindow },
    fileProblems,
    outheis: project.outheis && outheisTree(project, project.outheis),
  };
}
