import { type Command, Option } from 'commander';
import { type AgentView, onlyPublishes, shownView } from '../api';
import type { ViewName } from '../protocol/common';
import type { CommonFlags } from './options';

export interface ViewFlags extends CommonFlags {
  readonly asInstalled?: boolean;
  readonly here?: boolean;
}

export const withViewOptions = (command: Command): Command =>
  command.addOption(
    new Option('--here', 'show what loads on this machine, even if the repository only publishes skills').conflicts(
      'asInstalled',
    ),
  );

/** Programs get the same view every time, so only text chooses by itself. */
export const choosesView = ({ asInstalled, here, format }: ViewFlags): boolean =>
  !asInstalled && !here && format === 'text';

export function viewOf(view: AgentView, flags: ViewFlags): ViewName {
  return flags.asInstalled || (choosesView(flags) && onlyPublishes(view)) ? 'installed' : 'here';
}

export const installedRemark = (flags: ViewFlags): string =>
  `As installed: what users get when they install only this repository.${flags.asInstalled ? '' : ' Use --here for this machine.'}`;

/** So that nobody takes this machine's view for that of their users. */
export function otherViewRemark({ catalog }: AgentView, viewName: ViewName): string | undefined {
  const { entries, plugins } = catalog.asInstalled();
  if (viewName === 'here')
    return entries.length > 0
      ? 'Showing what loads on this machine. Use --as-installed to see what your users get.'
      : undefined;
  if (plugins.length === 0 && entries.length > 0)
    return (
      'There is no plugin, so this assumes that users copy the skills into their home folder. Run "skillwright ' +
      'installs" to see each install route.'
    );
  return plugins.length > 1
    ? `Showing ${plugins.length} plugins installed together. "check" warns only if a single plugin exceeds ` +
        'the budget.'
    : undefined;
}

/** The same holds for the agent, where the user has named none. */
export const agentViewOf = (view: AgentView, { format }: ViewFlags): AgentView =>
  format !== 'json' || view.project.targets.areChosen ? shownView(view.project) : view;
