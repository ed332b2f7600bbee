import { unique } from '../../base/collections';
import { Refused, UserError } from '../../base/errors';
import { perParse } from '../../base/memo';
import { applyEdits } from '../../base/span';
import { aboutTokens, formatNumber, listOf, nearMiss, quoted } from '../../base/wording';
import { isReadOnly } from '../../catalog/model';
import { anchorOf, type Section } from '../../markdown/sections';
import { LINK_PLACEHOLDER, type PickedSection, type SplitOutline } from '../../protocol/changes';
import { bodyTokens, type Skill } from '../../skill/skill';
import { structureOf } from '../../skill/structure';
import { type Excerpt, excerptTokens, leavingSections, pointerOf, sectionTokens } from '../../splitting/excerpts';
import { excerptsOf, sectionsToMove } from '../../splitting/movable-sections';
import { referenceMaterialOf } from '../../splitting/reference-material';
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

const outermost = (sections: readonly Section[]): Section[] =>
  unique(sections).filter((section) => !sections.some((other) => other !== section && holds(other, section)));

function requireMovable(view: AgentView, skill: Skill, section: Section): void {
  const obstacle = obstacleIn(view, skill, section);
  if (obstacle) throw new Refused(`${quoted(section.title)} cannot move. ${obstacle}`);
}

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
    requireMovable(view, skill, section);
    return section;
  });
  return outermost(chosen);
}

function splittableSkill(view: AgentView, file: string): Skill {
  const entry = skillEntryAt(view, file);
  const skill = view.skillAt(file);
  if (isReadOnly(entry))
    throw new Refused('This skill belongs to the enterprise or to an installed plugin. Split it at its source.');
  if (skill.source.failure || skill.source.encoding !== 'utf-8')
    throw new Refused(`${view.show(file)} cannot be read as UTF-8, so it was not changed.`);
  return skill;
}

function planFor(
  view: AgentView,
  skill: Skill,
  { created, edits, otherFiles }: Extraction,
  notes: readonly string[],
): Plan {
  // The diff of the skill's own file shows these lines already.
  const steps = created.map(({ file, text, excerpt }): Step => ({
    ...writeStep(file, text),
    holds: `the section ${quoted(excerpt.section.title, 60)} (${aboutTokens(excerptTokens(skill, excerpt, view.lintOptions.tokenizer))})`,
  }));
  if (edits.length > 0) steps.push(editStep(skill.source, applyEdits(skill.text, edits)));
  for (const other of otherFiles) steps.push(editStep(other.source, applyEdits(other.source.text, other.edits)));
  return planOf(view, `split ${view.entryOf(skill.file).command}`, steps, notes);
}

const sizeNote = (before: number, after: number): string =>
  `The body goes from ${aboutTokens(before)} to ~${formatNumber(after)}.`;

const HOW_TO_MOVE_MORE =
  'By default, split moves only reference material, such as examples, tables and troubleshooting, that contains no rules. ' +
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
      ? sizeNote(before, after)
      : `The body is ${aboutTokens(before)}, which is already within the limit.`,
  ];
  if (after > limit) notes.push(`That is still above ${formatNumber(limit)}. ${HOW_TO_MOVE_MORE}`);
  const moved = extraction.created.map(({ excerpt, file: target }) => ({
    heading: excerpt.section.title,
    file: target,
  }));
  return { plan: planFor(view, skill, extraction, notes), before, after, limit, moved };
}

/** Names each section by its heading and not by its line, so that a choice outlasts edits to the file. */
export const sectionIdsOf = perParse((skill: Skill): ReadonlyMap<Section, string> => {
  const counts = new Map<string, number>();
  return new Map(
    structureOf(skill).sections.map((section) => {
      const count = (counts.get(section.title) ?? 0) + 1;
      counts.set(section.title, count);
      return [section, `${count} ${section.title}`];
    }),
  );
});

function pickedExcerpts(view: AgentView, skill: Skill, picked: readonly PickedSection[]): Excerpt[] {
  const ids = sectionIdsOf(skill);
  const pointers = new Map(picked.map(({ id, pointer }) => [id, pointer]));
  const sections = structureOf(skill).sections.filter((section) => pointers.has(ids.get(section)!));
  if (sections.length < pointers.size) throw new UserError('A section no longer exists, so nothing was moved.');
  for (const section of sections) requireMovable(view, skill, section);
  return excerptsOf(skill, outermost(sections)).map((excerpt) => {
    const [pointer] = leavingSections(excerpt).flatMap((section) => pointers.get(ids.get(section)!) ?? []);
    if (pointer?.includes(LINK_PLACEHOLDER) === false)
      throw new UserError(
        `The sentence ${quoted(pointer)} must contain ${LINK_PLACEHOLDER}, which becomes the link to the file.`,
      );
    return { ...excerpt, pointer: pointer?.trim() };
  });
}

/** The sections to choose from, and what comes of those that are picked. By default, `splitPlan` picks them. */
export function splitOutline(view: AgentView, file: string, picked?: readonly PickedSection[]): SplitOutline {
  const skill = splittableSkill(view, file);
  const { tokenizer, maxBodyTokens: limit } = view.lintOptions;
  const excerpts = picked
    ? pickedExcerpts(view, skill, picked)
    : sectionsToMove(skill, { limit, tokenizer, dynamicParts: view.agent.templating.dynamicParts(skill) });
  const extraction = extractSections(view, skill, excerpts);
  const ids = sectionIdsOf(skill);
  const depthOf = ({ parent }: Section): number => (parent ? depthOf(parent) + 1 : 0);
  return {
    before: bodyTokens(skill, tokenizer),
    after: tokensAfter(view, skill, extraction),
    limit,
    sections: [...ids].map(([section, id]) => ({
      id,
      title: section.title,
      depth: depthOf(section),
      tokens: sectionTokens(skill, section, tokenizer),
      isReferenceMaterial: referenceMaterialOf(skill).whole.has(section),
      obstacle: obstacleIn(view, skill, section),
    })),
    files: extraction.created.map(({ file: target, excerpt }) => ({
      file: target,
      ids: leavingSections(excerpt).map((section) => ids.get(section)!),
      pointer: pointerOf(skill, excerpt),
    })),
  };
}

/** Moves exactly the sections that the author has picked from the outline. */
export function pickedSplitPlan(view: AgentView, file: string, picked: readonly PickedSection[]): Plan {
  const skill = splittableSkill(view, file);
  const { tokenizer, maxBodyTokens } = view.lintOptions;
  const extraction = extractSections(view, skill, pickedExcerpts(view, skill, picked));
  const after = tokensAfter(view, skill, extraction);
  const notes = [sizeNote(bodyTokens(skill, tokenizer), after)];
  if (after > maxBodyTokens) notes.push(`That is still above ${formatNumber(maxBodyTokens)}.`);
  return planFor(view, skill, extraction, notes);
}
