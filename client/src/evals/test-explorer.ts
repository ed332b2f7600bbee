import * as vscode from 'vscode';
import {
  CasesRequest,
  EvalRunNotification,
  RunCasesRequest,
  type EvalRunEvent,
} from '../../../server/src/protocol/evals';
import { countOf, messageOf } from '../../../server/src/protocol/labels';
import { plainText } from '../commands';
import { updateStoredContext } from '../palette';
import type { Server } from '../server';
import { conclusionOf, type Conclusion, type FailureNote } from './conclusion';
import { evalSettings } from './settings';

const childrenOf = (items: vscode.TestItemCollection): vscode.TestItem[] => [...items].map(([, item]) => item);

/** The id of a case is unique only within its skill. */
const keyOf = ({ id, parent }: vscode.TestItem): string => `${parent?.id}\n${id}`;

function mark(run: vscode.TestRun, item: vscode.TestItem, file: string, conclusion: Conclusion): void {
  const noteMessage = ({ markdown, line }: FailureNote): vscode.TestMessage =>
    Object.assign(new vscode.TestMessage(new vscode.MarkdownString(markdown)), {
      location: new vscode.Location(vscode.Uri.file(file), new vscode.Position(line - 1, 0)),
    });
  if (conclusion.state === 'passed') run.passed(item);
  else if (conclusion.state === 'failed') run.failed(item, conclusion.notes.map(noteMessage));
  else if (conclusion.state === 'errored') run.errored(item, new vscode.TestMessage(conclusion.why));
  else run.skipped(item);
}

export function addTestExplorer(context: vscode.ExtensionContext, server: Server): void {
  const controller = vscode.tests.createTestController('skillwright', 'Skill evals');
  const listeners = new Set<(event: EvalRunEvent) => void>();
  let shown = '';

  async function refresh(): Promise<void> {
    const skills = await server.request(CasesRequest);
    if (JSON.stringify(skills) === shown) return;
    shown = JSON.stringify(skills);
    controller.items.replace(
      skills.map(({ file, command, cases, error }) => {
        const parent = Object.assign(controller.createTestItem(file, plainText(command), vscode.Uri.file(file)), {
          error,
        });
        for (const { id, prompt, file: own, line, isUnfinished } of cases) {
          const item = controller.createTestItem(id, plainText(id), vscode.Uri.file(own));
          parent.children.add(
            Object.assign(item, {
              description: isUnfinished ? 'unfinished' : plainText(prompt),
              range: new vscode.Range(line, 0, line, 0),
            }),
          );
        }
        return parent;
      }),
    );
  }

  /** A file watcher can miss a new folder, so the server is told to read the disk first. */
  function reread(): Promise<void> {
    server.refresh();
    return refresh();
  }

  async function runSkill(
    run: vscode.TestRun,
    file: string,
    items: vscode.TestItem[],
    isBaseline: boolean,
  ): Promise<void> {
    const params = { file, only: items.map(({ id }) => id), isBaseline, settings: evalSettings(file) };
    const events: EvalRunEvent[] = [];
    const say = (text: string): void => run.appendOutput(`${text.replace(/\p{Cc}/gu, ' ')}\r\n`);
    const listen = (event: EvalRunEvent): void => {
      if (event.file !== file) return;
      events.push(event);
      say(`[${events.length}] ${event.id}: ${event.outcome}`);
    };
    listeners.add(listen);
    try {
      const { planned, note } = await server.request(RunCasesRequest, { ...params, isDryRun: true });
      say(`Starting ${countOf(planned, 'run')}, with a cost limit of $${params.settings.maxCostUsd}.`);
      if (note) say(note);
      for (const item of items) run.started(item);
      const { stopped, cutShort = [] } = await server.request(RunCasesRequest, params, run.token);
      if (stopped) say(stopped);
      for (const item of items) {
        const own = events.filter(({ id }) => id === item.id);
        const conclusion = conclusionOf(own, {
          isBaseline,
          isCutShort: cutShort.includes(item.id),
          isCancelled: run.token.isCancellationRequested,
          linkTo: (line) =>
            vscode.Uri.file(file)
              .with({ fragment: `L${line}` })
              .toString(),
        });
        if (conclusion.state === 'skipped') say(`${item.id}: ${conclusion.why}`);
        mark(run, item, file, conclusion);
      }
    } catch (error) {
      const state = run.token.isCancellationRequested ? 'skipped' : 'errored';
      for (const item of items) mark(run, item, file, { state, why: messageOf(error) });
    } finally {
      listeners.delete(listen);
    }
  }

  const handler =
    (isBaseline: boolean) =>
    async (request: vscode.TestRunRequest): Promise<void> => {
      // A run of all cases must not pass on a list that has since grown. Rereading replaces the items, hence the keys.
      await reread();
      const run = controller.createTestRun(request, isBaseline ? 'Baseline, without the skill' : undefined);
      const isIn = (list: readonly vscode.TestItem[] | undefined, item: vscode.TestItem): boolean | undefined =>
        list?.some((each) => keyOf(each) === keyOf(item) || each.id === item.parent?.id);
      for (const skill of childrenOf(controller.items)) {
        const items = childrenOf(skill.children).filter(
          (item) => (isIn(request.include, item) ?? true) && !isIn(request.exclude, item),
        );
        if (items.length > 0 && !run.token.isCancellationRequested) await runSkill(run, skill.id, items, isBaseline);
      }
      run.end();
      updateStoredContext(server);
    };
  controller.createRunProfile('With the skill', vscode.TestRunProfileKind.Run, handler(false), true);
  controller.createRunProfile('Without the skill (baseline)', vscode.TestRunProfileKind.Run, handler(true), false);
  controller.refreshHandler = reread;
  context.subscriptions.push(
    controller,
    server.onDidChange(() => refresh().catch(() => undefined)),
    server.client.onNotification(EvalRunNotification, (event: EvalRunEvent) =>
      listeners.forEach((listen) => listen(event)),
    ),
  );
}
