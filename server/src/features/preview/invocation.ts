import { UserError } from '../../base/errors';
import type { Invocation, MarkedText, Refusal } from '../../catalog/invocation';
import { type Entry, workflowIn } from '../../catalog/model';
import type { CommandRunner } from '../../platform/shells';
import { estimateTokens, offsetAfterTokens } from '../../prose/tokens';
import type { ViewName } from '../../protocol/common';
import type { CostSummary, Preview } from '../../protocol/preview';
import { costOf, whereUsed } from '../../workspace/cost';
import type { AgentView } from '../../workspace/project';
import { catalogIn } from '../../workspace/views';

const invoke = (view: AgentView, entry: Entry, args: string, viewName?: ViewName): Invocation =>
  view.agent.invocation(view.files, catalogIn(view, viewName), entry, args);

/** `withOutput` is the prompt after its commands have run. */
function previewOf({ lintOptions, show }: AgentView, invocation: Invocation, withOutput?: MarkedText): Preview {
  const { tokenizer, tokensKeptByCompaction } = lintOptions;
  const { text, marks } = withOutput ?? invocation.prompt;
  return {
    text,
    marks,
    tokens: estimateTokens(text, tokenizer),
    notes: invocation.notes(show),
    cutAt: offsetAfterTokens(text, tokensKeptByCompaction, tokenizer),
    commands: invocation.commands,
    hasRun: withOutput !== undefined,
    refusal: invocation.refusal()?.message,
    argumentHint: invocation.argumentHint,
  };
}

export function readableEntry(view: AgentView, file: string, viewName?: ViewName): Entry {
  const workflow = workflowIn(catalogIn(view, viewName), file);
  if (workflow) return workflow;
  const placed = viewName === 'installed' ? catalogIn(view, viewName).entryOf(file) : view.entryOf(file);
  if (!placed)
    throw new UserError(`${view.show(file)} is not published, so users who install this repository do not get it.`);
  const skill = view.skillAt(file);
  if (skill.source.failure)
    throw new UserError(
      `${view.show(file)} is missing, or cannot be read as a skill. Run "skillwright check" to see why.`,
    );
  return { ...placed, skill };
}

/** What runs for typed text such as `/name some arguments`. */
export const resolveTyped = (
  view: AgentView,
  input: string,
  viewName?: ViewName,
): { entry: Entry; args: string } | Refusal => view.agent.resolve(catalogIn(view, viewName), input, view.show);

export const invocationPreview = (view: AgentView, entry: Entry, args: string, viewName?: ViewName): Preview =>
  previewOf(view, invoke(view, entry, args, viewName));

/** Runs the injected commands. `seen` are those that the user has agreed to, where they were asked. */
export async function previewWithOutput(
  view: AgentView,
  entry: Entry,
  args: string,
  run: CommandRunner,
  seen?: readonly string[],
): Promise<Preview | Refusal> {
  const invocation = invoke(view, entry, args);
  if (seen && JSON.stringify(seen) !== JSON.stringify(invocation.commands))
    throw new UserError('The commands have changed since you saw them, so none was run.');
  const result = await invocation.runCommands(run);
  return 'refused' in result ? result : previewOf(view, invocation, result);
}

/** What the status bar says of a skill. */
export function costSummaryOf(shown: AgentView, file: string): CostSummary {
  const used = whereUsed(shown, shown.entryOf(file));
  const { view, catalog, entry } = used;
  const { agent, lintOptions, show } = view;
  const { listing, invocation, body } = costOf(used);
  const line = agent.listing(catalog).lineOf.get(entry);
  const dropped = line?.isDropped ? 'The listing has no room for its description.' : undefined;
  return {
    command: entry.command,
    listing,
    invocation,
    isOversized: body > lintOptions.maxBodyTokens,
    hostName: agent.name,
    view: catalog.view,
    remark: line ? dropped : agent.whyUnlisted(entry, show),
  };
}
