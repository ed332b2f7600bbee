// On Linux, VS Code's watcher misses the inner folders of a tree that is created in one go, such as a project's first
// skill, and stays blind to them until the window is reloaded. So the extension watches new skills itself.
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { SidebarTree } from '../../server/src/protocol/tree';
import { isWithin } from './folders';
import type { Server } from './server';
import type { Trees } from './tree/trees';

/** A checkout can bring hundreds of plugins, and the system's watches are limited. */
const MOST_WATCHED_FOLDERS = 50;

const birthOf = (folder: string): number => fs.statSync(folder, { throwIfNoEntry: false })?.birthtimeMs ?? 0;

/** For each skill that is newer than this window, the outermost new folder around it inside the project. */
function newFoldersOf({ project, skills, published }: SidebarTree): string[] {
  const isNew = (folder: string): boolean =>
    folder !== project && isWithin(project, folder) && birthOf(folder) > performance.timeOrigin;
  return [...skills, ...(published?.skills ?? [])].flatMap(({ file }) => {
    let outermost: string | undefined;
    for (let folder = path.dirname(file); isNew(folder); folder = path.dirname(folder)) {
      outermost = folder;
      // Anything above may be a whole repository with its dependencies.
      if (path.basename(folder) === 'skills') break;
    }
    return outermost ?? [];
  });
}

export function watchNewSkillFolders(context: vscode.ExtensionContext, server: Server, trees: Trees): void {
  if (process.platform !== 'linux') return;
  const watchers = new Map<string, fs.FSWatcher>();
  const warn = (error: unknown): void => server.client.warn('A new skill folder cannot be watched.', error, false);

  function watchOnly(folders: readonly string[]): void {
    for (const [folder, watcher] of watchers) {
      if (folders.includes(folder)) continue;
      watcher.close();
      watchers.delete(folder);
    }
    for (const folder of folders.filter((each) => !watchers.has(each))) {
      const report = (name: string | null): void => server.fileChanged(path.join(folder, name ?? ''));
      watchers.set(folder, fs.watch(folder, { recursive: true }, (_, name) => report(name)).on('error', warn));
      // Something may have been written since the server read the folder.
      report(null);
    }
  }

  context.subscriptions.push(
    trees.onDidChange((all) => {
      try {
        watchOnly([...new Set(all.flatMap(newFoldersOf))].slice(0, MOST_WATCHED_FOLDERS));
      } catch (error) {
        warn(error);
      }
    }),
    new vscode.Disposable(() => watchOnly([])),
  );
}
