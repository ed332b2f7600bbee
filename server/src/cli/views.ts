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
    new Option('--here', 'the view of this machine and folder, even where the repository only publishes').conflicts(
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
  `As installed: what someone gets who installs what this repository publishes, and nothing else.${flags.asInstalled ? '' : ' --here shows this machine.'}`;

/** So that nobody takes this machine's view for that of their users. */
export function otherViewRemark({ catalog }: AgentView, viewName: ViewName): string | undefined {
  const { entries, plugins } = catalog.asInstalled();
  if (viewName === 'here')
    return entries.length > 0 ? 'This is what is loaded here. --as-installed shows what your users get.' : undefined;
  if (plugins.length === 0 && entries.length > 0)
    return 'There is no plugin to install, so this is with the skills copied into the home folder. "installs" shows each route.';
  return plugins.length > 1
    ? `This is with all ${plugins.length} plugins installed. "check" warns only where one alone overflows the budget.`
    : undefined;
}

/** The same holds for the agent, where the user has named none. */
export const agentViewOf = (view: AgentView, { format }: ViewFlags): AgentView =>
  format !== 'json' || view.project.targets.areChosen ? shownView(view.project) : view;
