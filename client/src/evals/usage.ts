import * as vscode from 'vscode';
import { countOf, coverageOf, periodOf, usageSentence } from '../../../server/src/protocol/labels';
import type { Quieting, SkillUsage, Usage } from '../../../server/src/protocol/usage';
import { askToPick } from '../ask';
import type { Plans } from '../changes/plans';
import { openFile } from '../columns';
import { addCommand, plainText } from '../commands';
import { chooseFolder } from '../folders';
import type { Trees } from '../tree/trees';

const OFFERS: Record<Quieting, vscode.QuickPickItem> = {
  'manual-only': {
    label: 'Make it manual-only',
    detail: 'Edits the skill. The model no longer sees it, but you can still type its command.',
  },
  'name-only': { label: 'List it by name only', detail: 'Edits your own settings. The model sees no description.' },
};

type Action = vscode.QuickPickItem & { run: () => unknown };

/** Settings cannot reach a single skill of a plugin, so the user must know what else would go. */
function pluginActions({ plugin, file }: SkillUsage, { skills }: Usage): Action[] {
  if (!plugin) return [];
  const others = skills.filter((skill) => skill.plugin?.name === plugin.name && skill.file !== file);
  const used = others.filter(({ byModel, byUser }) => byModel + byUser > 0).length;
  const loss =
    others.length > 0
      ? `This also turns off its ${countOf(others.length, 'other skill')} (${used} in use).`
      : 'The plugin has no other skills.';
  async function copy(command: string): Promise<void> {
    await vscode.env.clipboard.writeText(command);
    void vscode.window.showInformationMessage(plainText(`Copied. Run it in a terminal: ${command}`));
  }
  return [
    {
      label: 'Copy the command that turns its plugin off',
      description: plainText(plugin.disableCommand),
      detail: loss,
      run: () => copy(plugin.disableCommand),
    },
    {
      label: 'Open the installed copy',
      detail: 'An update of the plugin overwrites any edit.',
      run: () => openFile(file),
    },
  ];
}

async function offer(plans: Plans, skill: SkillUsage, usage: Usage): Promise<void> {
  const { command, file, offers, plugin } = skill;
  if (!plugin && offers.length === 0) return void (await openFile(file));
  const ownActions: Action[] = [
    ...offers.map((how) => ({ ...OFFERS[how], run: () => plans.carryOut({ kind: 'quiet', file, how }, true) })),
    { label: 'Open it', detail: 'A better description may help it trigger.', run: () => openFile(file) },
  ];
  const picked = await askToPick(plugin ? pluginActions(skill, usage) : ownActions, {
    title: plainText(command),
    placeHolder: plugin && `A plugin's skill can only be turned off with its whole plugin.`,
  });
  await picked?.run();
}

function actionsFor(plans: Plans, usage: Usage): (vscode.QuickPickItem & Partial<Action>)[] {
  const counted = usage.skills.map((skill) => ({
    label: plainText(skill.command),
    description: `${usageSentence(skill)} · ${countOf(skill.listingTokens, 'listing token')}`,
    run: () => offer(plans, skill, usage),
  }));
  const uncounted = usage.uncounted.map(({ command, file, agent }) => ({
    label: plainText(command),
    description: `Not counted: ${agent} loads it, and ${usage.agent} does not`,
    run: () => openFile(file),
  }));
  const separator = { label: 'Not counted', kind: vscode.QuickPickItemKind.Separator };
  return uncounted.length > 0 ? [...counted, separator, ...uncounted] : counted;
}

export function addUsage(context: vscode.ExtensionContext, trees: Trees, plans: Plans): void {
  addCommand(context, 'usage', async () => {
    const folder = await chooseFolder();
    if (folder === undefined) return;
    const usage = await trees.recount(folder);
    if (usage.sessions === 0) return void vscode.window.showInformationMessage(coverageOf(usage));
    const options = { title: `Skill usage in ${periodOf(usage)}`, placeHolder: coverageOf(usage) };
    await (await askToPick(actionsFor(plans, usage), options))?.run?.();
  });
}
