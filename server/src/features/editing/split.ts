import { unique } from '../../base/collections';
import { Refused, UserError } from '../../base/errors';
import { applyEdits } from '../../base/span';
import { aboutTokens, formatNumber, listOf, nearMiss, quoted } from '../../base/wording';
import { isReadOnly } from '../../catalog/model';
import { anchorOf, type Section } from '../../markdown/sections';
import { linesOfSource } from '../../platform/source';
import { estimateTokens } from '../../prose/tokens';
import { bodyTokens, type Skill } from '../../skill/skill';
import { structureOf } from '../../skill/structure';
import { sectionsToMove } from '../../splitting/movable-sections';
import type { AgentView } from '../../workspace/project';
import { skillEntryAt } from '../../workspace/views';
import { editStep, type Plan, planOf, type Step, writeStep } from '../changes/plans';
import { type Extraction, extractSections, obstacleIn } from './extract-section';

export interface SplitChoices {
  /** The size to reach, in tokens. */
  readonly limit?: number;
  /** Headings of sections that move in any case, and of sections that stay. */
  readonly move?: readonly string[];
  readonly keep?: readonly string[];
}

export interface Split {
  readonly plan: Plan;
  /** The body's tokens. */
  readonly before: number;
  readonly after: number;
  readonly limit: number;
  readonly moved: readonly { readonly heading: string; readonly file: string }[];
}

function tokensAfter({ agent, lintOptions }: AgentView, skill: Skill, { edits }: Extraction): number {
  return bodyTokens(agent.read({ ...skill.source, text: applyEdits(skill.text, edits) }), lintOptions.tokenizer);
}

/** Case, `#` marks, punctuation and emoji need not be typed. */
const comparable = (title: string): string => anchorOf(title).replace(/-+/g, ' ').trim() || title.trim();

const pathOf = ({ parent, title }: Section): string => (parent ? `${parent.title} > ${title}` : title);

/** The sections with this heading. "Parent > Heading" tells apart sections that have the same one. */
function sectionsNamed(skill: Skill, name: string): Section[] {
  const { sections } = structureOf(skill);
  const wanted = comparable(name);
  const matching = [
    sections.filter(({ title }) => title === name),
    sections.filter(({ title }) => comparable(title) === wanted),
    sections.filter((section) => comparable(pathOf(section)) === wanted),
  ].find((each) => each.length > 0);
  if (matching) return matching;
  const titles = sections.map(({ title }) => title);
  const similar = nearMiss(name, titles) ?? titles.find((title) => wanted && comparable(title).includes(wanted));
  throw new UserError(
    `The skill has no section with the heading ${quoted(name)}.${similar ? ` Did you mean ${quoted(similar, 120)}?` : ''}`,
  );
}

const holds = (outer: Section, inner: Section): boolean => outer.start <= inner.start && inner.start < outer.end;

function chosenSections(view: AgentView, skill: Skill, names: readonly string[], keep: readonly Section[]): Section[] {
  const chosen = names.map((name) => {
    const matching = sectionsNamed(skill, name);
    const section = matching[0]!;
    if (matching.length > 1) {
      const paths = unique(matching.map((each) => quoted(pathOf(each), 120)));
      const advice = paths.length === matching.length ? `Write ${listOf(paths, 'or')}.` : 'Rename one of them first.';
      throw new UserError(`${matching.length} sections have the heading ${quoted(name)}. ${advice}`);
    }
    const kept = keep.find((each) => holds(section, each));
    if (kept) throw new UserError(`${quoted(section.title)} cannot move while --keep protects ${quoted(kept.title)}.`);
    const obstacle = obstacleIn(view, skill, section);
    if (obstacle) throw new Refused(`${quoted(section.title)} cannot move. ${obstacle}`);
    return section;
  });
  return unique(chosen).filter((section) => !chosen.some((other) => other !== section && holds(other, section)));
}

function splittableSkill(view: AgentView, file: string): Skill {
  const entry = skillEntryAt(view, file);
  const skill = view.skillAt(file);
  if (isReadOnly(entry))
    throw new Refused('This skill belongs to the enterprise or to an installed plugin. Split it at its source.');
  if (skill.source.failure || skill.source.encoding !== 'utf-8')
    throw new Refused(`${view.show(file)} cannot be read as UTF-8, so it is left alone.`);
  return skill;
}

function planFor(
  view: AgentView,
  skill: Skill,
  { created, edits, otherFiles }: Extraction,
  notes: readonly string[],
): Plan {
  // The diff of the skill's own file shows these lines already.
  const steps = created.map(({ file, text, heading }): Step => ({
    ...writeStep(file, text),
    holds: `the section ${quoted(heading, 60)} (${aboutTokens(estimateTokens(text, view.lintOptions.tokenizer))})`,
  }));
  if (edits.length > 0) steps.push(editStep(skill.source, applyEdits(skill.text, edits)));
  for (const other of otherFiles) steps.push(editStep(other.source, applyEdits(other.source.text, other.edits)));
  return planOf(view, `split ${view.entryOf(skill.file).command}`, steps, notes);
}

const HOW_TO_MOVE_MORE =
  'By default, split moves only reference material, such as examples, tables and troubleshooting, that holds no rules. ' +
  'To move another section, name it with --section, or use "Move section to references/" on its heading in the editor.';

/** Moves the chosen sections to references/, and reference material until the body fits or none is left. */
export function splitPlan(view: AgentView, file: string, choices: SplitChoices = {}): Split {
  const skill = splittableSkill(view, file);
  const { tokenizer, maxBodyTokens } = view.lintOptions;
  const limit = choices.limit ?? maxBodyTokens;
  const keep = (choices.keep ?? []).flatMap((name) => sectionsNamed(skill, name));
  const move = chosenSections(view, skill, choices.move ?? [], keep);
  const dynamicParts = view.agent.templating.dynamicParts(skill);
  const sections = sectionsToMove(skill, { limit, tokenizer, dynamicParts, move, keep });
  const before = bodyTokens(skill, tokenizer);
  if (before > limit && sections.length === 0)
    throw new Refused(`No section can move without the risk of changing what the skill does. ${HOW_TO_MOVE_MORE}`);

  const extraction = extractSections(view, skill, sections);
  const after = tokensAfter(view, skill, extraction);
  const notes = [
    sections.length > 0
      ? `The body goes from ${aboutTokens(before)} to ~${formatNumber(after)}.`
      : `The body is ${aboutTokens(before)}, and fits already.`,
  ];
  if (after > limit) notes.push(`That is still above ${formatNumber(limit)}. ${HOW_TO_MOVE_MORE}`);
  const moved = extraction.created.map(({ heading, file: target }) => ({ heading, file: target }));
  return { plan: planFor(view, skill, extraction, notes), before, after, limit, moved };
}

/** Moves the one section that starts on this line, counted from 0. */
export function moveSectionPlan(view: AgentView, file: string, line: number): Plan {
  const skill = splittableSkill(view, file);
  const start = linesOfSource(skill.source).offset({ line, character: 0 });
  const section = structureOf(skill).sections.find((each) => each.start === start);
  if (!section) throw new UserError('The section is no longer there, so nothing was moved.');
  const obstacle = obstacleIn(view, skill, section);
  if (obstacle) throw new Refused(obstacle);
  return planFor(view, skill, extractSections(view, skill, [{ section }]), []);
}
