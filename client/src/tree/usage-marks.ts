import * as vscode from 'vscode';
import { adviceWithUsage } from '../../../server/src/protocol/remedies';
import type { ViewName } from '../../../server/src/protocol/common';
import type { SidebarTree, Tree } from '../../../server/src/protocol/tree';
import { UsageProgressNotification, UsageRequest, type Usage } from '../../../server/src/protocol/usage';
import { periodOf } from '../../../server/src/protocol/labels';
import type { Server } from '../server';

export function countUsage(server: Server, project: string): Thenable<Usage> {
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Counting skill usage' },
    async (progress) => {
      const listener = server.client.onNotification(UsageProgressNotification, ({ percent }: { percent: number }) =>
        progress.report({ message: `${percent}%` }),
      );
      try {
        return await server.request(UsageRequest, { file: project });
      } finally {
        listener.dispose();
      }
    },
  );
}

export function withUsage(tree: SidebarTree, usage: Usage | undefined): SidebarTree {
  if (!usage?.sessions) return tree;
  const period = usage.otherAgents.length > 0 ? `${periodOf(usage)} (${usage.agent} only)` : periodOf(usage);
  const byFile = new Map(usage.skills.map((skill) => [skill.file, { ...skill, period }]));
  const marked = <Own extends Tree>(own: Own, view: ViewName): Own => ({
    ...own,
    advice: usage.agent === tree.hostName ? adviceWithUsage(own, view, usage) : own.advice,
    skills: own.skills.map((row) => ({ ...row, usage: byFile.get(row.file) })),
  });
  return { ...marked(tree, 'here'), published: tree.published && marked(tree.published, 'installed') };
}
