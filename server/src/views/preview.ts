import { describeEntry, explainStatus } from '../catalog/explain';
import type { Catalog, Entry } from '../catalog/model';
import { lacksPluginDescription } from '../catalog/visibility';
import { HOST } from '../hosts/claude-code';
import type { Project } from '../project/project';
import { attachmentsOf } from '../prompt/attachments';
import { assemble, type Invocation, withCommandsMarked } from '../prompt/invocation';
import { lineFor, LISTING_INTRO, listingOf, listingText } from '../prompt/listing';
import type { MarkedText } from '../prompt/marked-text';
import type { Cost, Preview, PreviewMark, PreviewNote } from '../protocol';
import { looseText, toolRules } from '../skill/field-values';
import { bodyTokens } from '../skill/sizes';
import { readSkill } from '../skill/skill';
import { estimateTokens, offsetAfterTokens } from '../text/tokens';
import { asString } from '../text/values';
import { countOf, formatNumber, listOf, quoted } from '../text/wording';

/** The entry with the text as it is now, which may be ahead of the catalog. */
export function currentEntry(project: Project, file: string): Entry {
  return { ...project.entryOf(file), skill: readSkill(project.files.source(file)) };
}

function notesOn(project: Project, { entry, prompt, commands }: Invocation): PreviewNote[] {
  const { skill, shadowedBy, command, cause } = entry;
  const { show } = project;
  const notes: PreviewNote[] = [];
  if (shadowedBy) {
    notes.push({
      text: `Shadowed: /${command} really runs ${describeEntry(shadowedBy)} ${show(shadowedBy.file)}`,
      isWarning: true,
      file: shadowedBy.file,
    });
  } else if (cause)
    notes.push({ text: explainStatus(entry, show)!, isWarning: cause !== 'not-installed' && cause !== 'paths' });
  if (skill.frontmatter?.outcome === 'dropped')
    notes.push({ text: 'The YAML is invalid, so all fields are dropped', isWarning: true });
  if (!skill.userInvocable) notes.push({ text: `Only the model can start it; /${command} is refused` });
  for (const { command: text, verdict } of commands) {
    if (verdict.outcome === 'refused') notes.push({ text: `${quoted(text, 40)}: ${verdict.reason}`, isWarning: true });
  }
  if (skill.forks)
    notes.push({
      text: `Runs as a subagent (${asString(skill.values.agent) ?? 'general-purpose'}), without the conversation`,
    });
  if (skill.allowedTools.length > 0) notes.push({ text: `Pre-approved: ${skill.allowedTools.join(', ')}` });
  const removed = toolRules(skill.values['disallowed-tools']);
  if (removed.length > 0) notes.push({ text: `Removed tools: ${removed.join(', ')}` });
  for (const file of attachmentsOf(project.files, project.setup, prompt.text))
    notes.push({ text: `Attaches ${show(file)}`, file });
  return notes;
}

/** `result` is the prompt after its commands have run. */
export function invocationPreview(project: Project, invocation: Invocation, result?: MarkedText): Preview {
  const { tokenizer } = project.lintOptions;
  const { text, marks } = result ?? withCommandsMarked(invocation);
  const hint = invocation.entry.skill.values['argument-hint'];
  return {
    text,
    marks,
    tokens: estimateTokens(text, tokenizer),
    notes: notesOn(project, invocation),
    cutAt: offsetAfterTokens(text, HOST.tokensKeptByCompaction, tokenizer),
    commands: invocation.commands.map(({ command }) => command),
    hasRun: result !== undefined,
    argumentHint: Array.isArray(hint) ? `[${looseText(hint)}]` : asString(hint),
  };
}

function whyUnlisted(project: Project, entry: Entry): string {
  if (lacksPluginDescription(entry)) return "A plugin's skill without a description is not listed.";
  if (!entry.skill.modelInvocable) return 'It is manual-only, so the model never sees it.';
  return explainStatus(entry, project.show) ?? 'A setting hides it from the model.';
}

export function listingPreview(project: Project, catalog: Catalog, own?: Entry, intro = LISTING_INTRO): Preview {
  const listing = listingOf(catalog);
  const { used, limit, bundled } = listing.budget;
  const marks: PreviewMark[] = [];
  let start = intro.length;
  for (const { entry, text, isDropped } of listing.lines) {
    const span = { start, end: start + text.length };
    if (entry === own) marks.push({ ...span, kind: 'highlight', note: 'The line of this skill' });
    if (isDropped) marks.push({ ...span, kind: 'dropped', note: 'The budget has no room for this description' });
    start = span.end + 1;
  }
  const share = bundled > 0 ? ` (${formatNumber(bundled)} by Claude Code's own skills, which are not shown)` : '';
  const notes: PreviewNote[] = [
    { text: `Budget: ${formatNumber(used)} of ${formatNumber(limit)} characters used${share}` },
  ];
  const dropped = listing.lines.filter(({ isDropped }) => isDropped).map(({ entry }) => entry.command);
  if (dropped.length > 0)
    notes.push({
      text: `Listed by name alone: ${dropped.length > 4 ? countOf(dropped.length, 'skill') : listOf(dropped)}`,
      isWarning: true,
    });
  if (own && !listing.lineOf.has(own))
    notes.push({
      text: `${own.command} is not in this list. ${whyUnlisted(project, own)}`,
      isWarning: own.cause === 'shadowed',
      file: own.shadowedBy?.file,
    });
  const text = listing.lines.length > 0 ? intro + listingText(listing) : '';
  return { text, marks, tokens: estimateTokens(text, project.lintOptions.tokenizer), notes, commands: [] };
}

export function costOf(project: Project, catalog: Catalog, file: string): Cost {
  const { tokenizer, maxBodyTokens } = project.lintOptions;
  const entry = currentEntry(project, file);

  return {
    command: entry.command,
    listing: estimateTokens(lineFor(catalog, project.entryOf(file)), tokenizer),
    invocation: estimateTokens(assemble(project.files, catalog, entry, '').prompt.text, tokenizer),
    isOversized: bodyTokens(entry.skill, tokenizer) > maxBodyTokens,
  };
}
