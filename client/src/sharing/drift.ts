import * as vscode from 'vscode';
import { DriftRequest, type DriftGroup } from '../../../server/src/protocol/sharing';
import { askToPick } from '../ask';
import type { Plans } from '../changes/plans';
import { plainText } from '../commands';
import { chooseFolder } from '../folders';
import { clickedFile, type SkillTarget } from '../pick-skill';
import type { Server } from '../server';
import { inside } from './places';

async function reconcile(
  plans: Plans,
  file: string,
  { name, details, differing, unrelated, newest }: DriftGroup,
): Promise<void> {
  const remarkOn = (folder: string): string => {
    if (unrelated.includes(folder)) return 'another skill with the same name';
    return folder === newest ? 'changed last' : '';
  };
  const copies = details.map((copy) => ({
    ...copy,
    label: copy.level,
    description: remarkOn(copy.folder),
    detail: plainText(copy.folder),
  }));
  const from = await askToPick(copies, {
    title: plainText(`${name} differs in ${differing.join(', ')}`),
    placeHolder: 'Start from which copy?',
  });
  const actions = copies
    .filter(({ variant }) => from && variant !== from.variant)
    .flatMap(({ folder, level, isReadOnly, detail }) => [
      { label: `$(git-compare) Compare with the ${level} copy`, detail, folder, syncs: false },
      ...(isReadOnly
        ? []
        : [{ label: `$(arrow-right) Replace the ${level} copy with it`, detail, folder, syncs: true }]),
    ]);
  const action = from && (await askToPick(actions));
  if (!action) return;
  if (action.syncs) {
    await plans.carryOut({ kind: 'sync', file, from: from.folder, to: action.folder });
    return;
  }
  const existing = async (uri: vscode.Uri): Promise<vscode.Uri | undefined> =>
    vscode.workspace.fs.stat(uri).then(
      () => uri,
      () => undefined,
    );
  const pairs = await Promise.all(
    differing.map(async (each) => [
      inside(from.folder, each),
      await existing(inside(action.folder, each)),
      await existing(inside(from.folder, each)),
    ]),
  );
  await vscode.commands.executeCommand('vscode.changes', `${name}: copies`, pairs);
}

export async function drift(server: Server, plans: Plans, target: SkillTarget): Promise<void> {
  const clicked = clickedFile(target);
  const file = clicked ?? (await chooseFolder());
  if (file === undefined) return;
  const { groups, plugins } = await server.request(DriftRequest, { file });
  const differing = groups.filter(({ identical }) => !identical);
  const own = differing.find(({ copies }) => copies.includes(clicked?.replace(/[\\/]SKILL\.md$/, '') ?? ''));
  const items = [
    ...differing.map((group) => ({
      label: plainText(group.name),
      description: group.details.map(({ level }) => level).join(', '),
      group,
    })),
    ...plugins.map(({ name, message }) => ({ label: plainText(name), detail: plainText(message), group: undefined })),
  ];
  if (items.length === 0) return void vscode.window.showInformationMessage('All copies of your skills are identical.');
  const group =
    own ??
    (
      await askToPick(items, {
        placeHolder: 'Skills whose copies differ, and outdated plugins',
      })
    )?.group;
  if (group) await reconcile(plans, file, group);
}
