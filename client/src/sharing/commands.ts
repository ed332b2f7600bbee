import * as vscode from 'vscode';
import { askForText, askToPick, askToPickMany } from '../ask';
import type { Plans } from '../changes/plans';
import { addCommand } from '../commands';
import { chooseFolder, fileOf } from '../folders';
import { CLAUDE_CODE } from '../hosts/claude-code';
import { allSkills, clickedFile, skillFileOf, skillItem, type SkillTarget } from '../pick-skill';
import type { Server } from '../server';
import { BundleSummary } from './bundle-summary';
import { drift } from './drift';
import { newSkill } from './new-skill';
import { inside, pickLevel } from './places';

async function bundle(server: Server, plans: Plans, summary: BundleSummary, target: SkillTarget): Promise<void> {
  const title = 'Bundle Skills';
  const clicked = clickedFile(target);
  const items = (await allSkills(server))
    .filter(({ kind, status }) => kind === 'skill' && status !== 'ignored')
    .map((row) => ({ ...skillItem(row), picked: row.file === clicked }));
  const skills = (await askToPickMany(items, { title, placeHolder: 'Which skills?' }))?.map((item) => item.file);
  const file = skills?.length ? await chooseFolder(skills[0]) : undefined;
  if (file === undefined) return;
  const forms = [
    { label: 'Plugin with a marketplace file', marketplace: true },
    { label: 'Plugin alone' },
    { label: 'Plugin with its eval cases', description: 'the cases may contain your real prompts', withEvals: true },
    { label: `Zip files for ${CLAUDE_CODE.uploadService}`, zip: true },
  ];
  const form = await askToPick(forms, { title });
  const name =
    form && (form.zip ? 'uploads' : await askForText({ title, prompt: "The plugin's name, as in /name:skill" }));
  const out =
    name &&
    (await askForText({
      title,
      prompt: 'The folder to write to. A relative path starts at the workspace folder.',
      value: fileOf(inside(file, name)),
    }));
  if (out?.trim())
    await plans.carryOut({ ...form, kind: 'bundle', file, skills: skills!, name, out }, true, (plan) =>
      summary.show(plan),
    );
}

export function addSharingCommands(context: vscode.ExtensionContext, server: Server, plans: Plans): void {
  const summary = new BundleSummary(context);
  addCommand(context, 'new', () => newSkill(server, plans));
  addCommand(context, 'bundle', (target: SkillTarget) => bundle(server, plans, summary, target));
  addCommand(context, 'drift', (target: SkillTarget) => drift(server, plans, target));
  for (const kind of ['move', 'copy'] as const) {
    addCommand(context, kind, async (target: SkillTarget) => {
      const file = await skillFileOf(server, target, 'Which skill?');
      const level = file && (await pickLevel(kind === 'move' ? 'Move Skill' : 'Copy Skill'));
      if (file && level) await plans.carryOut({ kind, file, level }, true);
    });
  }
}
