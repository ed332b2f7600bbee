import * as vscode from 'vscode';
import { formatNumber, markdownText, problemsOf, usageSentence } from '../../../server/src/protocol/labels';
import type { Sortable } from '../../../server/src/protocol/row-order';
import type { SkillRow } from '../../../server/src/protocol/tree';
import type { Section } from './sections';

const blocks = (...parts: (string | false | undefined)[]): vscode.MarkdownString =>
  new vscode.MarkdownString(parts.filter(Boolean).join('\n\n'));

export const paragraphs = (...texts: string[]): vscode.MarkdownString => blocks(...texts.map(markdownText));

function costTable({ tokens }: Sortable): string {
  return [
    '| Estimated tokens | |',
    '| :-- | --: |',
    `| Always, in the listing&emsp; | ${tokens.listing > 0 ? formatNumber(tokens.listing) : 'not listed'} |`,
    `| On invocation | ${formatNumber(tokens.invocation)} |`,
  ].join('\n');
}

export function skillTooltip(row: SkillRow, traits: readonly string[], { tree, host }: Section): vscode.MarkdownString {
  const conflicts = tree.conflicts
    .filter(({ kind, files }) => files.includes(row.file) && !(kind === 'shadowing' && row.reason))
    .map(({ message }) => message);
  const remarks = [row.reason, ...conflicts, problemsOf(row)].flatMap((remark) =>
    remark ? `- ${markdownText(remark)}` : [],
  );
  return blocks(
    `**${markdownText(row.kind === 'subagent' ? row.command : `/${row.command}`)}** · ${markdownText(traits.join(' · ') || 'active')}`,
    row.description && `> ${markdownText(row.description)}`,
    remarks.join('\n'),
    tree.agents?.map(({ id, name }) => `- ${markdownText(`${name}: ${row.agents![id]!.state}`)}`).join('\n'),
    row.usage && markdownText(`${usageSentence(row.usage)}, in ${row.usage.period}.`),
    costTable(row),
    '---',
    `${markdownText(vscode.workspace.asRelativePath(row.file))}  \nAs ${markdownText(host)} loads it`,
  );
}

export const groupTooltip = (total: Sortable, remarks: readonly string[]): vscode.MarkdownString =>
  blocks(`**${markdownText(total.command)}**`, ...[...remarks, problemsOf(total)].map(markdownText), costTable(total));
