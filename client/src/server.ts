import * as vscode from 'vscode';
import {
  FileChangeType,
  LanguageClient,
  type RequestType,
  type RequestType0,
  TransportKind,
} from 'vscode-languageclient/node';
import {
  ChangedNotification,
  TrustedNotification,
  type FolderSettings,
  type InitializationOptions,
  type Settings,
} from '../../server/src/protocol/common';
import { CLAUDE_CODE } from './hosts/claude-code';

/** By path and not by language, since VS Code's language for SKILL.md differs between versions. */
const SKILL_PATTERNS = [
  '**/SKILL.md',
  ...CLAUDE_CODE.commandPatterns,
  '**/{.outheis/human,outheis/agents}/{skills,rules,memory}/*.md',
];
const OTHER_PATTERNS = [
  // A skill may lead to any of these.
  '**/*.md',
  '**/evals/cases.yaml',
  '**/.skillwright*.json',
  '**/gemini-extension.json',
  // These may name a skill, or a file of one.
  '**/{.agents,.codex,.codex-plugin,.gemini,.github,.opencode,agents}/**/*.{json,jsonc,toml,yaml,yml}',
  '**/opencode.{json,jsonc}',
  ...CLAUDE_CODE.setupPatterns,
];
const selectorOf = (patterns: string[]): { scheme: string; pattern: string }[] =>
  patterns.map((pattern) => ({ scheme: 'file', pattern }));

export const isSkillDocument = (document: vscode.TextDocument): boolean =>
  vscode.languages.match(selectorOf(SKILL_PATTERNS), document) > 0;

/** The path alone cannot tell, since a plugin may be in any folder. The server has the last word. */
export const mayBeSubagent = (document: vscode.TextDocument): boolean =>
  vscode.languages.match(selectorOf(CLAUDE_CODE.subagentPatterns), document) > 0;

/** Only what the user has set, so that the project's configuration file fills the rest. */
function chosenSettings(folder?: vscode.WorkspaceFolder): Settings {
  const configuration = vscode.workspace.getConfiguration('skillwright', folder ?? null);
  const chosen = Object.keys(configuration).flatMap((key) => {
    const { workspaceFolderValue, workspaceValue, globalValue } = configuration.inspect(key) ?? {};
    return (workspaceFolderValue ?? workspaceValue ?? globalValue) === undefined ? [] : [[key, configuration.get(key)]];
  });
  return Object.fromEntries(chosen) as Settings;
}

const CHAT_LOCATIONS = 'chat.agentSkillsLocations';

/** The default value is left out, because the chat's runtime searches its own folders instead. */
function chatSkillFolders(folder?: vscode.WorkspaceFolder): string[] {
  const configuration = vscode.workspace.getConfiguration(undefined, folder ?? null);
  const { globalValue, workspaceValue, workspaceFolderValue } =
    configuration.inspect<Record<string, unknown>>(CHAT_LOCATIONS) ?? {};
  const locations = { ...globalValue, ...workspaceValue, ...workspaceFolderValue };
  return Object.keys(locations).filter((location) => locations[location] === true);
}

const SHOWN_AGENTS = 'shownAgents';

/** The language server. It starts with the first request, and the client library restarts it if it dies. */
export class Server implements vscode.Disposable {
  readonly client: LanguageClient;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private starting?: Promise<void>;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.client = new LanguageClient(
      'skillwright',
      'Skillwright',
      { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc },
      {
        documentSelector: selectorOf([...SKILL_PATTERNS, ...OTHER_PATTERNS]),
        initializationOptions: (): InitializationOptions => ({
          isTrusted: vscode.workspace.isTrusted,
          hasMarkdownSupport: vscode.extensions.getExtension('vscode.markdown-language-features') !== undefined,
          ...this.allSettings(),
        }),
      },
    );

    context.subscriptions.push(
      this.client.onNotification(ChangedNotification, () => this.changed.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.notify(TrustedNotification.method)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.refresh()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (['skillwright', CHAT_LOCATIONS].some((section) => event.affectsConfiguration(section))) this.refresh();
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
    const { settings, folderSettings } = this.allSettings();
    this.notify('workspace/didChangeConfiguration', { settings: { skillwright: settings, folderSettings } });
  }

  /** Reports a change on disk that the editor's own watcher may have missed. */
  fileChanged(file: string): void {
    const changes = [{ uri: vscode.Uri.file(file).toString(), type: FileChangeType.Created }];
    this.notify('workspace/didChangeWatchedFiles', { changes });
  }

  /** Switches a project's tree and previews to an agent. Without an `id`, the server chooses again. */
  async showAgent(project: string, id: string | undefined): Promise<void> {
    await this.context.workspaceState.update(SHOWN_AGENTS, { ...this.shownAgents, [project]: id });
    this.refresh();
  }

  private get shownAgents(): Settings['shownAgents'] {
    return this.context.workspaceState.get(SHOWN_AGENTS);
  }

  private allSettings(): { settings: Settings; folderSettings: FolderSettings } {
    const { shownAgents } = this;
    const settingsOf = (folder?: vscode.WorkspaceFolder): Settings => ({
      ...chosenSettings(folder),
      shownAgents,
      chatSkillFolders: chatSkillFolders(folder),
    });
    const ofFolders = (vscode.workspace.workspaceFolders ?? []).map(
      (folder) => [folder.uri.toString(), settingsOf(folder)] as const,
    );
    return { settings: settingsOf(), folderSettings: Object.fromEntries(ofFolders) };
  }

  /** A server that is still starting got its options earlier, so it must be told too. */
  private notify(method: string, params?: unknown): void {
    this.starting?.then(() => this.client.sendNotification(method, params)).catch(() => undefined);
  }

  request<Result>(type: RequestType0<Result, void>): Promise<Result>;
  request<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: Params,
    token?: vscode.CancellationToken,
  ): Promise<Result>;
  async request({ method }: { method: string }, params?: unknown, token?: vscode.CancellationToken): Promise<unknown> {
    await this.start();
    const given = [params, token].filter((each) => each !== undefined);
    return this.client.sendRequest(method, ...(given as [unknown]));
  }

  dispose(): Promise<void> {
    this.changed.dispose();
    return this.isStarted ? this.client.dispose() : Promise.resolve();
  }
}
