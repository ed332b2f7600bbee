import * as vscode from 'vscode';
import { countOf, periodOf, usageSentence } from '../../../server/src/protocol/labels';
import type { Quieting, SkillUsage } from '../../../server/src/protocol/usage';
import { askToPick } from '../ask';
import type { Plans } from '../changes/plans';
import { openFile } from '../columns';
import { addCommand, plainText } from '../commands';
import { chooseFolder } from '../folders';
import type { Trees } from '../tree/trees';

const OFFERS: Record<Quieting, vscode.QuickPickItem> = {
  'manual-only': {
    label: 'Make it manual-only',
    detail: 'Edits the skill. It leaves the listing, and can still be typed.',
  },
  'name-only': { label: 'List it by name only', detail: 'Edits your own settings. The model sees no description.' },
};

async function offer(plans: Plans, { command, file, offers }: SkillUsage): Promise<void> {
  const open = { label: 'Open it', detail: 'A better description may make it fire.', how: undefined };
  const choices = [...offers.map((how) => ({ ...OFFERS[how], how })), open];
  const choice = offers.length > 0 ? await askToPick(choices, { title: plainText(command) }) : open;
  if (choice?.how) await plans.carryOut({ kind: 'quiet', file, how: choice.how }, true);
  else if (choice) await openFile(file);
}

export function addUsage(context: vscode.ExtensionContext, trees: Trees, plans: Plans): void {
  addCommand(context, 'usage', async () => {
    const folder = await chooseFolder();
    if (folder === undefined) return;
    const usage = await trees.recount(folder);
    if (usage.sessions === 0)
      return void vscode.window.showInformationMessage(
        'There are no transcripts on this machine, so nothing can be counted.',
      );
    const items = usage.skills.map((skill) => ({
      label: plainText(skill.command),
      description: `${usageSentence(skill)} · ${countOf(skill.listingTokens, 'listing token')}`,
      skill,
    }));
    const picked = await askToPick(items, { title: `Skill usage in ${periodOf(usage)}` });
    if (picked) await offer(plans, picked.skill);
  });
}
