import * as vscode from 'vscode';
import { LanguageClient, State, TransportKind } from 'vscode-languageclient/node';
import {
  CHANGED_NOTIFICATION,
  type InitializationOptions,
  type Requests,
  type Settings,
  TRUSTED_NOTIFICATION,
} from '../../server/src/protocol';

/** By path and not by language, since VS Code's language for SKILL.md differs between versions. */
const SKILL_PATTERNS = [
  '**/SKILL.md',
  '**/.claude/commands/**/*.md',
  '**/{.outheis/human,outheis/agents}/{skills,rules,memory}/*.md',
];
const OTHER_PATTERNS = [
  '**/{skills,commands,rules,memory}/**/*.md',
  '**/evals/cases.yaml',
  '**/{.claude/settings,.claude/settings.local,managed-settings,managed-settings.d/*,plugin,marketplace,.skillwright}.json',
];
const selectorOf = (patterns: string[]): { scheme: string; pattern: string }[] =>
  patterns.map((pattern) => ({ scheme: 'file', pattern }));

export const isSkillDocument = (document: vscode.TextDocument): boolean =>
  vscode.languages.match(selectorOf(SKILL_PATTERNS), document) > 0;

/** Only what the user has set, so that the project's configuration file fills the rest. */
function chosenSettings(): Settings {
  const configuration = vscode.workspace.getConfiguration('skillwright');
  const chosen = Object.keys(configuration).flatMap((key) => {
    const { workspaceValue, globalValue } = configuration.inspect(key) ?? {};
    return (workspaceValue ?? globalValue) === undefined ? [] : [[key, configuration.get(key)]];
  });
  return Object.fromEntries(chosen) as Settings;
}

/** The language server. It starts with the first request, and the client library restarts it if it dies. */
export class Server implements vscode.Disposable {
  readonly client: LanguageClient;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private starting?: Promise<void>;

  constructor(context: vscode.ExtensionContext) {
    this.client = new LanguageClient(
      'skillwright',
      'Skillwright',
      { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc },
      {
        documentSelector: selectorOf([...SKILL_PATTERNS, ...OTHER_PATTERNS]),
        initializationOptions: (): InitializationOptions => ({
          isTrusted: vscode.workspace.isTrusted,
          settings: chosenSettings(),
        }),
      },
    );

    context.subscriptions.push(
      this.client.onNotification(CHANGED_NOTIFICATION, () => this.changed.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.notify(TRUSTED_NOTIFICATION)),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('skillwright')) this.refresh();
      }),
    );
  }

  get isStarted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<void> {
    return (this.starting ??= this.client.start());
  }

  /** Sends the settings, which also makes the server read the disk again. */
  refresh(): void {
    this.notify('workspace/didChangeConfiguration', { settings: { skillwright: chosenSettings() } });
  }

  private notify(method: string, params?: unknown): void {
    if (this.client.state === State.Running) void this.client.sendNotification(method, params);
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method][0],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Method][1]> {
    await this.start();
    return this.client.sendRequest(method, params ?? {}, token ?? new vscode.CancellationTokenSource().token);
  }

  dispose(): Promise<void> {
    this.changed.dispose();
    return this.isStarted ? this.client.dispose() : Promise.resolve();
  }
}
