import * as vscode from 'vscode';
import { isSkillOrCommand, LEVEL_TITLES } from '../../server/src/protocol/labels';
import { CostRequest } from '../../server/src/protocol/preview';
import { TreesRequest, type SkillRow } from '../../server/src/protocol/tree';
import { askForWord, askToPick } from './ask';
import { plainText } from './commands';
import { currentFile, fileOf, folderOf } from './folders';
import { CLAUDE_CODE } from './hosts/claude-code';
import type { Server } from './server';

/** What a command gets from a menu: a file from the editor or the explorer, or a node of the tree. */
export type SkillTarget = vscode.Uri | { readonly file?: string; readonly agent?: string } | undefined;

/** The file of the tree's row on which a command was called. */
export const clickedFile = (target: SkillTarget): string | undefined =>
  target instanceof vscode.Uri ? undefined : target?.file;

export async function allSkills(server: Server): Promise<SkillRow[]> {
  const trees = await server.request(TreesRequest);
  return [
    ...new Map(trees.flatMap(({ skills }) => skills.filter(isSkillOrCommand)).map((row) => [row.file, row])).values(),
  ];
}

const isMultiRoot = (): boolean => (vscode.workspace.workspaceFolders?.length ?? 0) > 1;

export const skillItem = (row: SkillRow): vscode.QuickPickItem & { file: string } => ({
  label: plainText(row.command),
  description: [LEVEL_TITLES[row.level], isMultiRoot() && folderOf(row.file)?.name].filter(Boolean).join(' · '),
  detail: plainText(row.description),
  file: row.file,
});

/** The outheis agent that a command is about: the one clicked, or one that reads the file in the editor. */
export async function agentOf(
  server: Server,
  target: SkillTarget,
): Promise<{ file: string; agent?: string } | undefined> {
  if (target && !(target instanceof vscode.Uri))
    return target.agent ? { file: target.file!, agent: target.agent } : undefined;
  const uri = target ?? vscode.window.activeTextEditor?.document.uri;
  const file = uri ? fileOf(uri) : '';
  if (!/[\\/](?:skills|rules|memory)[\\/]\w+\.md$/.test(file)) return undefined;
  const agents = (await server.request(TreesRequest)).flatMap(({ outheis }) => outheis?.agents ?? []);
  const roles = [
    ...new Set(agents.filter(({ files }) => files.some((row) => row.file === file)).map(({ role }) => role)),
  ];
  if (roles.length === 0) return undefined;
  return {
    file,
    agent: roles.length === 1 ? roles[0] : await askForWord(roles, 'Preview the prompt of which agent?'),
  };
}

/** The skill that a command is about: the one clicked, the one in the editor, or else one that the user picks. */
export async function skillFileOf(
  server: Server,
  target: SkillTarget,
  placeHolder: string,
): Promise<string | undefined> {
  const clicked = clickedFile(target);
  if (clicked) return clicked;
  const file = target instanceof vscode.Uri ? fileOf(target) : currentFile();
  if (file && (await server.request(CostRequest, { file }))) return file;
  const skills = await allSkills(server);
  if (skills.length === 0)
    throw new Error(
      `There is no skill yet. A skill is a folder with a SKILL.md, such as ${CLAUDE_CODE.skillsFolder}/<name>/SKILL.md.`,
    );
  return (await askToPick(skills.map(skillItem), { placeHolder, matchOnDetail: true }))?.file;
}
