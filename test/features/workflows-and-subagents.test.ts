import { describe, expect, it } from 'vitest';
import { runNow } from '../../server/src/base/task';
import { competitorsIn } from '../../server/src/features/evals/stage';
import { definitionAt, symbolAt, usesOf } from '../../server/src/features/navigation/symbols';
import { invocationPreview, readableEntry } from '../../server/src/features/preview/invocation';
import { startUpPreview } from '../../server/src/features/preview/listing';
import { treeOf } from '../../server/src/features/tree/tree';
import { countByKind, rowsOf } from '../../server/src/protocol/labels';
import { at, projectOf, skillText, viewOf } from '../support/memory';
import { afterRename, pointAt } from '../support/navigation';

const [WORKFLOW, CLERK, BILL] = ['/p/.claude/workflows/monthly.js', '/p/.claude/agents/clerk.md', at('bill')];
const workflow = (name) =>
  `export const meta = { name: '${name}', description: 'Matches payments' }\nthrow new Error()\n`;
const subagent = (fields) => `---\n${fields}\n---\nYou book the receipts.\n`;
const PROJECT = {
  [BILL]: skillText('', 'Run `/reconcile`, or call Workflow({ name: "reconcile" }).'),
  '/p/.claude/commands/pay.md': skillText(),
  [WORKFLOW]: workflow('reconcile'),
  [CLERK]: subagent('name: clerk\ndescription: Books receipts.\ntools: Read'),
};
const tree = (contents, viewName = undefined) => runNow(treeOf(viewOf(contents), viewName));
const rowAt = (own, file) => rowsOf(own).find((row) => row.file === file);

describe('workflows and subagents in the tree', () => {
  it('counts each kind by itself', () => {
    expect(countByKind(rowsOf(tree(PROJECT)))).toBe('1 skill, 1 command, 1 workflow, 1 subagent');
  });

  it('charges a workflow to the budget, but not a subagent', () => {
    const own = tree(PROJECT);
    expect(rowAt(own, WORKFLOW).listingChars).toBe('- reconcile: Matches payments'.length);
    expect(rowAt(own, CLERK).listingChars).toBe(0);
    expect(rowAt(own, CLERK).tokens.listing).toBeGreaterThan(0);
  });

  it('says who wins, and why a file does not load', () => {
    const [nameless, rival] = ['/p/.claude/agents/nameless.md', '/p/.claude/agents/second.md'];
    const [hidden, broken] = ['/p/.claude/workflows/bill.js', '/p/.claude/workflows/broken.js'];
    const own = tree({
      ...PROJECT,
      [nameless]: subagent('description: Books receipts.'),
      [rival]: PROJECT[CLERK],
      [hidden]: workflow('bill'),
      [broken]: `'use strict'\n${workflow('late')}`,
    });
    expect(rowAt(own, nameless)).toMatchObject({ status: 'ignored', reason: expect.stringContaining('"name"') });
    expect(rowAt(own, rival)).toMatchObject({ status: 'shadowed', shadowedBy: CLERK, tokens: { listing: 0 } });
    expect(rowAt(own, hidden)).toMatchObject({ status: 'shadowed', shadowedBy: BILL });
    expect(rowAt(own, broken)).toMatchObject({ status: 'ignored', problems: { errors: 1 } });
    expect(own.fileProblems).toEqual([]);
  });

  it('shows a plugin that has only a subagent', () => {
    const plugin = { '/p/.claude-plugin/plugin.json': '{ "name": "shop" }', '/p/agents/clerk.md': PROJECT[CLERK] };
    expect(rowsOf(tree(plugin))).toMatchObject([{ command: 'shop:clerk', status: 'not-installed' }]);
    expect(rowsOf(tree(plugin, 'installed'))).toMatchObject([{ command: 'shop:clerk', status: 'active' }]);
  });
});

describe('workflows and subagents in the preview', () => {
  it('lists the subagents after the skills, and marks the line of the open one', () => {
    const { text, marks } = startUpPreview(viewOf(PROJECT), { file: CLERK });
    const line = '- clerk: Books receipts. (Tools: Read)';
    expect(text).toContain(`- reconcile: Matches payments\n\nAvailable agent types for the Agent tool:\n${line}`);
    expect(marks.map(({ start, end }) => text.slice(start, end))).toEqual([line]);
  });

  it('shows the prompt that starts a workflow, and not its script', () => {
    const view = viewOf(PROJECT);
    expect(invocationPreview(view, readableEntry(view, WORKFLOW), '').text).toBe(
      'Run the "reconcile" workflow.\n\nMatches payments\n\nInvoke: Workflow({ name: "reconcile" })',
    );
  });
});

describe('a workflow', () => {
  it('is the definition of its calls, and finds them', () => {
    const project = projectOf(PROJECT);
    const { file, span } = definitionAt(project, ...pointAt(PROJECT, BILL, '/reconcile'));
    expect([file, PROJECT[WORKFLOW].slice(span.start, span.end)]).toEqual([WORKFLOW, 'reconcile']);
    const uses = usesOf([project], symbolAt(project, ...pointAt(PROJECT, WORKFLOW, 'reconcile')));
    expect(uses.map(({ reference }) => reference.form)).toEqual(['slash', 'call']);
    expect(symbolAt(project, ...pointAt(PROJECT, WORKFLOW, 'Error'))).toBeUndefined();
  });

  it('is renamed in its meta, and keeps its file', () => {
    expect(afterRename(PROJECT, BILL, '/reconcile', 'match')).toEqual({
      ...PROJECT,
      [BILL]: PROJECT[BILL].replaceAll('reconcile', 'match'),
      [WORKFLOW]: workflow('match'),
    });
    expect(() => afterRename(PROJECT, WORKFLOW, 'reconcile', 'pay')).toThrow('already has the name "pay"');
  });

  it('is not staged as a skill in an eval', () => {
    expect(competitorsIn(viewOf(PROJECT)).map(({ command }) => command)).toEqual(['bill', 'pay']);
  });
});
