import { uniqueBy } from '../../base/collections';
import type { Finding } from '../../base/finding';
import { editBetween, type Span, touches } from '../../base/span';
import { quoted } from '../../base/wording';
import { hasFolder, isReadOnly } from '../../catalog/model';
import { safeEditsOf } from '../../lint/safe-fixes';
import type { Section } from '../../markdown/sections';
import type { SplitParams } from '../../protocol/changes';
import { scopesFor, SILENCE_SCOPES, type Silenceable } from '../../protocol/silencing';
import { sectionsToMove } from '../../splitting/movable-sections';
import { structureOf } from '../../skill/structure';
import { findingsOf, fixedTextOf } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import { linkObstacle } from '../changes/guards';
import { extractSection } from './extract-section';
import { sectionIdsOf } from './split';
import { silenceableOf, silencing, silencingObstacle } from './suppression';
import { type Change, changesOf } from './workspace-edit';

/** The finding on an oversized body has a quick fix for each of this many sections. */
const MOST_SECTIONS_OFFERED = 3;

export const FIX_ALL_KIND = 'source.fixAll.skillwright';

export interface CodeAction {
  readonly title: string;
  readonly kind: 'quickfix' | 'refactor.extract' | 'refactor.rewrite' | typeof FIX_ALL_KIND;
  /** The steps, or why it cannot be done. */
  readonly changes: readonly Change[] | string;
  readonly finding?: Finding;
  readonly isPreferred?: boolean;
  /**
   * The same as a plan, for an editor that can ask for one. Its own undo would delete the new file
   * while the old text is not saved again yet.
   */
  readonly asPlan?: SplitParams;
  readonly snippet?: string;
  readonly onlySelects?: boolean;
  /** An editor that can ask for the scope offers one action for all that silence this. */
  readonly silences?: Silenceable;
  /** The skill whose description the editor is to tune. */
  readonly tunes?: string;
}

function moveActions(view: AgentView, file: string, span: Span, oversized: Finding | undefined): CodeAction[] {
  if (!view.project.isSkillFile(file) || !view.entryOf(file).baseDir) return [];
  const skill = view.skillAt(file);
  const { sections } = structureOf(skill);
  const { maxBodyTokens: limit, tokenizer } = view.lintOptions;
  const moving = (section: Section): Pick<CodeAction, 'changes' | 'asPlan'> => ({
    changes: extractSection(view, skill, section),
    asPlan: { file, picked: [{ id: sectionIdsOf(skill).get(section)! }] },
  });
  const movable = oversized
    ? sectionsToMove(skill, { limit, tokenizer, dynamicParts: view.agent.templating.dynamicParts(skill) })
    : [];
  const ofSize = [
    ...(movable.length > 0 ? [{ title: 'Split off the reference material…', changes: [], asPlan: { file } }] : []),
    ...movable
      .slice(0, MOST_SECTIONS_OFFERED)
      .filter(({ subsections }) => !subsections)
      .map(({ section }) => ({ title: `Move ${quoted(section.title, 40)} to references/`, ...moving(section) })),
  ];
  return [
    ...ofSize.map((action): CodeAction => ({ ...action, kind: 'quickfix', finding: oversized })),
    ...sections
      .filter(({ heading }) => touches(heading, span.start))
      .map((section): CodeAction => ({
        title: 'Move section to references/',
        kind: 'refactor.extract',
        ...moving(section),
      })),
  ];
}

function tuneActions(view: AgentView, file: string, span: Span): CodeAction[] {
  if (!view.project.isSkillFile(file)) return [];
  const { frontmatter, description, modelInvocable } = view.skillAt(file);
  const field = frontmatter?.field('description');
  if (!field || !touches(field, span.start) || !description || !modelInvocable) return [];
  const entry = view.entryOf(file);
  if (!hasFolder(entry) || isReadOnly(entry)) return [];
  return [{ title: 'Tune description…', kind: 'refactor.rewrite', changes: [], tunes: file }];
}

/**
 * The editor makes these changes itself. Those to files that the user has not opened get the guard of any other write.
 */
function guarded(view: AgentView, openFile: string, action: CodeAction): CodeAction {
  if (typeof action.changes === 'string') return action;
  const written = action.changes.map((change) => (change.kind === 'move' ? change.to : change.file));
  const [obstacle] = written.filter((file) => file !== openFile).flatMap((file) => linkObstacle(view, file) ?? []);
  return obstacle ? { ...action, changes: obstacle } : action;
}

function silenceActions(view: AgentView, finding: Finding): CodeAction[] {
  const silences = silenceableOf(view, finding);
  const obstacle = silencingObstacle(view);
  const { folder, file } = view.project.config;
  const place = folder === view.setup.home ? ` (writes ${view.show(file)})` : '';
  return scopesFor(silences).map((scope) => ({
    title: `Silence ${finding.rule} ${SILENCE_SCOPES[scope]}${place}`,
    kind: 'quickfix',
    changes: obstacle ?? [silencing(view, silences, scope)],
    finding,
    silences,
  }));
}

export function codeActionsAt(view: AgentView, file: string, span: Span): CodeAction[] {
  const { files } = view;
  const all = findingsOf(view.project, file);
  const here = all.filter((finding) => finding.span.start <= span.end && span.start <= finding.span.end);
  const actions = here.flatMap((finding) =>
    (finding.fixes ?? []).map((fix): CodeAction => ({
      title: fix.title,
      kind: 'quickfix',
      changes: changesOf(files, file, fix),
      finding,
      isPreferred: fix.safe,
      snippet: fix.snippet,
      onlySelects: fix.onlySelects,
    })),
  );
  actions.push(
    ...moveActions(
      view,
      file,
      span,
      here.find(({ rule }) => rule === 'oversized-body'),
    ),
    ...tuneActions(view, file, span),
  );

  const { text } = files.source(file);
  const fixed = all.some(safeEditsOf) ? fixedTextOf(view.project, file) : text;
  if (fixed !== text) {
    const fixAll = {
      title: 'Fix all problems that are safe to fix',
      changes: [{ kind: 'edit', file, edits: [editBetween(text, fixed)] }],
    } as const;
    actions.push({ ...fixAll, kind: FIX_ALL_KIND });
    if (here.some(safeEditsOf) && all.filter(safeEditsOf).length > 1) actions.push({ ...fixAll, kind: 'quickfix' });
  }
  actions.push(...here.flatMap((finding) => silenceActions(view, finding)));
  return uniqueBy(actions, ({ kind, title }) => `${kind} ${title}`).map((action) => guarded(view, file, action));
}
