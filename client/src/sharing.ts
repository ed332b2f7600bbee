import * as vscode from 'vscode';
import { TEMPLATE_TITLES } from '../../server/src/labels';
import type { DriftGroup, OwnLevel, Template } from '../../server/src/protocol';
import { addCommand, plainText } from './commands';
import { allSkills, skillFileOf, skillItem, type SkillTarget } from './pick-skill';
import { currentPlace, type Plans } from './plans';
import type { Server } from './server';

const { showInputBox, showQuickPick } = vscode.window;
const inside = (folder: string, name: string): vscode.Uri => vscode.Uri.joinPath(vscode.Uri.file(folder), name);

async function pickLevel(title: string): Promise<OwnLevel | undefined> {
  const levels = [
    { label: 'project', description: '.claude/skills, shared through the repository' },
    { label: 'personal', description: '~/.claude/skills, in all your projects' },
    { label: 'enterprise', description: 'the managed folder, for all users of this machine' },
  ] as const;
  return (await showQuickPick(levels, { title, placeHolder: 'At which level?' }))?.label;
}

async function newSkill(server: Server, plans: Plans): Promise<void> {
  const [file, title] = [currentPlace(), 'New Skill'];
  const level = await pickLevel(title);
  if (!level) return;
  const validateInput = async (name: string): Promise<vscode.InputBoxValidationMessage | string | undefined> => {
    const { text, isConflict, isRefused, exists } = await server.request('skillwright/outlook', { file, level, name });
    if (exists || isRefused) return exists ? 'A skill of this name is there already.' : text;
    return isConflict ? { message: plainText(text), severity: vscode.InputBoxValidationSeverity.Warning } : undefined;
  };
  const askFor = (prompt: string, placeHolder: string): Thenable<string | undefined> =>
    showInputBox({ title, prompt, placeHolder, ignoreFocusOut: true });
  const name = await showInputBox({
    title,
    prompt: 'Its name, which is typed after /',
    placeHolder: 'release-notes',
    validateInput,
    ignoreFocusOut: true,
  });
  const template =
    name &&
    (
      await showQuickPick(
        Object.entries(TEMPLATE_TITLES).map(([label, description]) => ({ label, description })),
        { title, placeHolder: 'Of which kind?' },
      )
    )?.label;
  const does = template && (await askFor('What does it do?', 'Drafts release notes from merged pull requests'));
  const when = does ? await askFor('Use it when…', 'a release is being prepared') : undefined;
  const not = when === undefined ? undefined : await askFor('Not for… (may stay empty)', 'commit messages');
  if (!name || !does || not === undefined) return;
  const [folder] =
    (await plans.carryOut({ kind: 'new', file, level, name, template: template as Template, does, when, not })) ?? [];
  if (folder) await vscode.window.showTextDocument(inside(folder, 'SKILL.md'));
}

async function bundle(server: Server, plans: Plans, target: SkillTarget): Promise<void> {
  const [file, title] = [currentPlace(), 'Bundle Skills'];
  const clicked = target && !(target instanceof vscode.Uri) && target.file;
  const items = (await allSkills(server))
    .filter(({ kind, status }) => kind === 'skill' && status !== 'ignored')
    .map((row) => ({ ...skillItem(row), picked: row.file === clicked }));
  const skills = (await showQuickPick(items, { title, placeHolder: 'Which skills?', canPickMany: true }))?.map(
    (item) => item.file,
  );
  const forms = [
    { label: 'Plugin with a marketplace file', marketplace: true },
    { label: 'Plugin alone' },
    { label: 'Zip files for claude.ai', zip: true },
  ];
  const form = skills?.length ? await showQuickPick(forms, { title }) : undefined;
  const name =
    form && (form.zip ? 'uploads' : await showInputBox({ title, prompt: "The plugin's name, as in /name:skill" }));
  const out =
    name && (await showInputBox({ title, prompt: 'The folder to write to', value: inside(file, name).fsPath }));
  if (out) await plans.carryOut({ ...form, kind: 'bundle', file, skills: skills!, name, out });
}

async function reconcile(plans: Plans, file: string, { name, details, differing, newest }: DriftGroup): Promise<void> {
  const copies = details.map((copy) => ({
    ...copy,
    label: copy.level,
    description: copy.folder === newest ? 'changed last' : '',
    detail: plainText(copy.folder),
  }));
  const from = await showQuickPick(copies, {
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
  const action = from && (await showQuickPick(actions));
  if (!action) return;
  if (action.syncs) return void (await plans.carryOut({ kind: 'sync', file, from: from.folder, to: action.folder }));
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

async function drift(server: Server, plans: Plans, target: SkillTarget): Promise<void> {
  const clicked = (target && !(target instanceof vscode.Uri) && target.file) || undefined;
  const file = clicked ?? currentPlace();
  const { groups, plugins } = await server.request('skillwright/drift', { file });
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
  if (items.length === 0) return void vscode.window.showInformationMessage('All copies of your skills are in step.');
  const group =
    own ??
    (await showQuickPick(items, { placeHolder: 'Skills whose copies differ, and plugins that are behind' }))?.group;
  if (group) await reconcile(plans, file, group);
}

export function addSharingCommands(context: vscode.ExtensionContext, server: Server, plans: Plans): void {
  addCommand(context, 'new', () => newSkill(server, plans));
  addCommand(context, 'bundle', (target: SkillTarget) => bundle(server, plans, target));
  addCommand(context, 'drift', (target: SkillTarget) => drift(server, plans, target));
  addCommand(context, 'restore', () => plans.carryOut({ kind: 'restore', file: currentPlace() }, true));
  for (const kind of ['move', 'copy'] as const) {
    addCommand(context, kind, async (target: SkillTarget) => {
      const file = await skillFileOf(server, target, 'Which skill?');
      const level = file && (await pickLevel(kind === 'move' ? 'Move Skill' : 'Copy Skill'));
      if (file && level) await plans.carryOut({ kind, file, level }, true);
    });
  }
}
