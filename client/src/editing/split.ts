import path from 'node:path';
import * as vscode from 'vscode';
import {
  LINK_PLACEHOLDER,
  type OutlineSection,
  type PickedSection,
  type SplitOutline,
  SplitOutlineRequest,
  type SplitParams,
} from '../../../server/src/protocol/changes';
import { formatNumber, messageOf, shorten } from '../../../server/src/protocol/labels';
import { askForText } from '../ask';
import type { Plans } from '../changes/plans';
import { PlanUndo } from '../changes/undo';
import { sourceColumn } from '../columns';
import { addCommand, plainText } from '../commands';
import { skillFileOf, type SkillTarget } from '../pick-skill';
import type { Server } from '../server';

type OutlineFor = (picked: readonly PickedSection[]) => Promise<SplitOutline>;

interface SectionItem extends vscode.QuickPickItem {
  readonly section: OutlineSection;
}

/** A longer heading would push its tokens out of the list. */
const LONGEST_TITLE = 42;

const EDIT_POINTER = { iconPath: new vscode.ThemeIcon('edit'), tooltip: 'Edit the sentence that points to its file' };

function itemOf(section: OutlineSection, pointer: string | undefined): SectionItem {
  const { title, depth, tokens, isReferenceMaterial, obstacle } = section;
  const remark = obstacle ? `cannot move: ${obstacle}` : isReferenceMaterial && 'safe to move';
  return {
    section,
    // A quick pick trims ordinary spaces, but not the blank of Braille.
    label: '\u2800\u2800'.repeat(depth) + (obstacle ? '$(lock) ' : '') + plainText(shorten(title, LONGEST_TITLE)),
    description: plainText([`~${formatNumber(tokens)} tokens`, remark].filter(Boolean).join(' · ')),
    detail: pointer && plainText(pointer),
    buttons: obstacle ? [] : [EDIT_POINTER],
  };
}

function titleOf({ before, after, limit, files }: SplitOutline): string {
  const size = files.length > 0 ? `~${formatNumber(before)} → ~${formatNumber(after)}` : `~${formatNumber(before)}`;
  return `Body: ${size} tokens, ${after > limit ? 'above' : 'within'} the limit of ${formatNumber(limit)}`;
}

/** Lets the user tick sections and reword their pointers, and shows the size that would result. */
function pickSections(outline: SplitOutline, outlineFor: OutlineFor): Promise<PickedSection[] | undefined> {
  const list = vscode.window.createQuickPick<SectionItem>();
  const pointers = new Map<string, string>();
  let ticked = outline.files.flatMap(({ ids }) => ids);
  let isEditing = false;
  const picked = (): PickedSection[] => ticked.map((id) => ({ id, pointer: pointers.get(id) }));

  function show(active?: string): void {
    const items = outline.sections.map((section) => itemOf(section, pointers.get(section.id)));
    list.items = items;
    list.selectedItems = items.filter(({ section }) => ticked.includes(section.id));
    list.activeItems = items.filter(({ section }) => section.id === (active ?? ticked[0]));
    list.show();
  }

  async function showSize(): Promise<void> {
    const asked = ticked;
    const title = await outlineFor(picked()).then(titleOf, messageOf);
    if (asked === ticked) list.title = title;
  }

  async function editPointer({ id, title }: OutlineSection): Promise<void> {
    const withSection = ticked.includes(id) ? picked() : [...picked(), { id }];
    const target = (await outlineFor(withSection)).files.find(({ ids }) => ids.includes(id));
    if (!target)
      return void vscode.window.showInformationMessage(
        plainText(`"${title}" moves with its parent section. Edit that section's sentence instead.`),
      );
    const pointer = await askForText({
      title: `The sentence that points to ${path.basename(target.file)}`,
      prompt: `Say when the model should read the file. ${LINK_PLACEHOLDER} is replaced with the link.`,
      value: target.pointer,
      validateInput: (text) =>
        text.includes(LINK_PLACEHOLDER) ? undefined : `Write ${LINK_PLACEHOLDER} where the link to the file goes.`,
    });
    if (pointer === undefined) return;
    ticked = withSection.map((section) => section.id);
    for (const sharing of target.ids) pointers.set(sharing, pointer);
  }

  list.title = titleOf(outline);
  list.placeholder = 'Select the sections to move to references/, then press OK to review the changes.';
  list.canSelectMany = true;
  list.ignoreFocusOut = true;
  list.onDidChangeSelection((items) => {
    if (isEditing) return;
    const movable = items.filter(({ section }) => !section.obstacle);
    if (movable.length < items.length) list.selectedItems = movable;
    ticked = movable.map(({ section }) => section.id);
    void showSize();
  });
  return new Promise<PickedSection[] | undefined>((resolve, reject) => {
    list.onDidTriggerItemButton(({ item: { section } }) => {
      // The input box takes the list's place, which hides the list.
      isEditing = true;
      editPointer(section).then(() => {
        isEditing = false;
        show(section.id);
        return showSize();
      }, reject);
    });
    list.onDidAccept(() => ticked.length > 0 && resolve(picked()));
    list.onDidHide(() => isEditing || resolve(undefined));
    show();
  }).finally(() => list.dispose());
}

export function addSplit(context: vscode.ExtensionContext, server: Server, plans: Plans): void {
  const undo = new PlanUndo(context, plans);

  // From a code action, the target also names the section to tick.
  addCommand(context, 'split', async (target: SkillTarget | SplitParams) => {
    const file = await skillFileOf(server, target, 'Split which skill?');
    if (!file) return;
    const outlineFor = (picked?: readonly PickedSection[]): Promise<SplitOutline> =>
      server.request(SplitOutlineRequest, { file, picked });
    const outline = await outlineFor(target && 'picked' in target ? target.picked : undefined);
    if (outline.sections.length === 0)
      throw new Error('The skill has no headings, so there is no section to move. Add a heading above each part.');
    // Only a document that is open during the split can undo it.
    const showSkill = (): Thenable<vscode.TextEditor> =>
      vscode.window.showTextDocument(vscode.Uri.file(file), { viewColumn: sourceColumn(), preview: false });
    const { document } = await showSkill();
    const picked = await pickSections(outline, outlineFor);
    if (!picked) return;

    let textBefore = '';
    const applied = await plans.apply({ kind: 'split', file, picked }, () => {
      // By now the document is saved, which may have formatted it.
      textBefore = document.getText();
      return true;
    });
    if (!applied) return;
    const editor = await showSkill();
    // The watcher may be late, or may not cover this folder.
    if (!editor.document.isDirty) await vscode.commands.executeCommand('workbench.action.files.revert');
    undo.add(editor.document, textBefore, applied);
    void vscode.window.showInformationMessage(
      plainText(['Undo reverts the split and removes the new files.', ...applied.notes].join(' ')),
    );
  });
}
