// The files that run.mjs lays out: examples/ as the workspace, with its personal level in a throwaway home folder.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { textsBelow } from '../../support/folders';
import { skillText } from '../../support/skills';
import { executeCommand } from './editor';
import { showsRow } from './tree';

export const workspace = vscode.workspace.workspaceFolders![0].uri.fsPath;
export const inWorkspace = (name: string) => path.join(workspace, name);
export const inHome = (name: string) => path.join(os.homedir(), name);

const LEVEL_FOLDERS = { Project: workspace, Personal: os.homedir() };
type Level = keyof typeof LEVEL_FOLDERS;

export const skillFile = (name: string, level: Level = 'Project') =>
  path.join(LEVEL_FOLDERS[level], '.claude/skills', name, 'SKILL.md');

export const besideSkill = (name: string, file: string) => path.join(skillFile(name), '..', file);

export const read = (file: string) => fs.readFileSync(file, 'utf8');

export function write(file: string, text: string) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** Quicker than waiting for the file watchers, which have a test of their own. */
export const rereadDisk = () => executeCommand('skillwright.refresh');

/**
 * Writes a skill and waits for its row. VS Code keeps a closed document for minutes, so a test that changes a skill adds
 * its own, under a name that no other test uses.
 */
export async function addSkill(name: string, text = skillText(), level: Level = 'Project') {
  const file = skillFile(name, level);
  write(file, text);
  await rereadDisk();
  const row = await showsRow(new RegExp(`^${level} > ${name}:`));
  return { file, row };
}

const TESTED_FOLDERS = [workspace, inWorkspace('../managed'), ...['.claude', '.outheis', '.skillwright'].map(inHome)];
const originals = new Map<string, Record<string, string>>();

export function rememberFiles() {
  for (const folder of TESTED_FOLDERS) if (fs.existsSync(folder)) originals.set(folder, textsBelow(folder));
}

/** Touches only what differs, so that the watched folders stay the same ones. */
function restoreFolder(folder: string, texts: Record<string, string>) {
  const isOriginal = (name) => Object.keys(texts).some((file) => file === name || file.startsWith(name + path.sep));
  for (const name of fs.readdirSync(folder, { recursive: true })) {
    if (!isOriginal(name)) fs.rmSync(path.join(folder, name), { recursive: true, force: true });
  }
  for (const [name, text] of Object.entries(texts)) {
    const file = path.join(folder, name);
    if (!fs.existsSync(file) || read(file) !== text) write(file, text);
  }
}

export function restoreFiles() {
  for (const folder of TESTED_FOLDERS) {
    const texts = originals.get(folder);
    if (texts) restoreFolder(folder, texts);
    else fs.rmSync(folder, { recursive: true, force: true });
  }
}
