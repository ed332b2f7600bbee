import * as vscode from 'vscode';
import { ProposalsRequest, type WishConflict, type Proposal } from '../../../server/src/protocol/distill';
import { countOf } from '../../../server/src/protocol/labels';
import { askForText, askToPick } from '../ask';
import type { Plans } from '../changes/plans';
import { addCommand, plainText } from '../commands';
import { chooseFolder } from '../folders';
import type { Server } from '../server';

interface Item extends vscode.QuickPickItem {
  readonly proposal?: Proposal;
  readonly conflict?: WishConflict;
}

function proposalItem(proposal: Proposal): Item {
  const { text, file, section, note, evidence } = proposal;
  const place = file && `→ ${file.split(/[\\/]/).slice(-2).join('/')}, ${section}`;
  return {
    label: plainText(text),
    description: plainText([place, note].filter(Boolean).join(' · ')),
    detail: plainText(`${countOf(evidence.length, 'observation')}: ${evidence.join(' · ')}`),
    proposal,
  };
}

/** The newest wishes come first, as the editor cuts a long line at its end. */
const historyOf = ({ evidence }: WishConflict): string => plainText([...new Set(evidence.toReversed())].join(' · '));

const conflictItem = (conflict: WishConflict): Item => ({
  label: `$(warning) Conflict: ${plainText(conflict.options[0]!.text)}`,
  description: 'Your corrections contradict each other. Choose the one that applies.',
  detail: historyOf(conflict),
  conflict,
});

async function chooseSide(conflict: WishConflict): Promise<Proposal | undefined> {
  const items: Item[] = [...conflict.options.map(proposalItem), { label: 'Write nothing' }];
  return (await askToPick(items, { title: 'Which correction applies?', placeHolder: historyOf(conflict) }))?.proposal;
}

export function addDistill(context: vscode.ExtensionContext, server: Server, plans: Plans): void {
  addCommand(context, 'distill', async () => {
    const file = await chooseFolder();
    if (file === undefined) return;
    const { proposals, conflicts } = await server.request(ProposalsRequest, { file });
    const items: Item[] = [...proposals.map(proposalItem), ...conflicts.map(conflictItem)];
    if (items.length === 0)
      return void vscode.window.showInformationMessage('No repeated correction was found to add to a skill.');
    const picked = await askToPick(items, { title: 'Corrections that can be added to a skill' });
    const proposal = picked?.conflict ? await chooseSide(picked.conflict) : picked?.proposal;
    if (!proposal) return;
    if (!proposal.file) throw new Error(proposal.note);
    const text = (await askForText({ prompt: 'The line to add. You can edit it.', value: proposal.text }))?.trim();
    if (!text) return;
    const choices = [
      { label: 'Keep the memory entries' },
      {
        label: 'Remove the memory entries that it replaces',
        detail: plainText(proposal.replaces.map(({ text }) => text).join(' · ')),
      },
    ];
    const choice = proposal.replaces.length > 0 ? await askToPick(choices) : choices[0];
    if (choice)
      await plans.carryOut(
        { kind: 'distill', file, proposals: [{ ...proposal, text }], removesMemory: choice === choices[1] },
        true,
      );
  });
}
