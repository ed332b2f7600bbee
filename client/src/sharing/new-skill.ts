import * as vscode from 'vscode';
import { TEMPLATE_TITLES } from '../../../server/src/protocol/labels';
import { NameCheckRequest, type Template } from '../../../server/src/protocol/sharing';
import { askForText, askToPick } from '../ask';
import type { Plans } from '../changes/plans';
import { plainText } from '../commands';
import { chooseFolder } from '../folders';
import type { Server } from '../server';
import { inside, pickLevel } from './places';

export async function newSkill(server: Server, plans: Plans): Promise<void> {
  const file = await chooseFolder();
  if (file === undefined) return;
  const title = 'New Skill';
  const level = await pickLevel(title);
  if (!level) return;
  const validateInput = async (name: string): Promise<vscode.InputBoxValidationMessage | string | undefined> => {
    const { text, isConflict, isRefused, exists } = await server.request(NameCheckRequest, { file, level, name });
    if (exists || isRefused) return exists ? 'A skill with this name already exists.' : text;
    return isConflict ? { message: plainText(text), severity: vscode.InputBoxValidationSeverity.Warning } : undefined;
  };
  const askFor = (prompt: string, placeHolder: string): Thenable<string | undefined> =>
    askForText({ title, prompt, placeHolder });
  const name = await askForText({
    title,
    prompt: "The skill's name, which users type after /",
    placeHolder: 'release-notes',
    validateInput,
  });
  const template =
    name &&
    (
      await askToPick(
        Object.entries(TEMPLATE_TITLES).map(([label, description]) => ({ label, description })),
        { title, placeHolder: 'What kind of skill is it?' },
      )
    )?.label;
  const does = template && (await askFor('What does it do?', 'Drafts release notes from merged pull requests'));
  const when = does ? await askFor('Use it when…', 'a release is being prepared') : undefined;
  const not = when === undefined ? undefined : await askFor('Not for… (optional)', 'commit messages');
  if (!name || !does || not === undefined) return;
  const [folder] =
    (await plans.carryOut({ kind: 'new', file, level, name, template: template as Template, does, when, not })) ?? [];
  if (folder) await vscode.window.showTextDocument(inside(folder, 'SKILL.md'));
}
