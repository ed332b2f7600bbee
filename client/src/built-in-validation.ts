import * as vscode from 'vscode';

const DECLINED = 'declinedAssociation';

/**
 * Newer VS Code calls valid Claude Code fields unsupported, and only treating the file as Markdown stops that.
 * The manifest does so under `.claude/skills`. For other skills it is the user's choice, offered when the warnings appear.
 */
export function offerMarkdownAssociation(context: vscode.ExtensionContext): void {
  let hasAsked = context.globalState.get(DECLINED, false);

  async function offer(): Promise<void> {
    const [accept, decline] = ['Treat as Markdown', "Don't Ask Again"];
    const message =
      "VS Code's own check calls valid Claude Code fields unsupported. Treat SKILL.md as Markdown, so that only Skillwright checks it?";
    const answer = await vscode.window.showInformationMessage(message, accept, decline);
    if (answer === decline) await context.globalState.update(DECLINED, true);
    if (answer !== accept) return;
    const files = vscode.workspace.getConfiguration('files');
    await files.update(
      'associations',
      { ...files.inspect<object>('associations')?.globalValue, 'SKILL.md': 'markdown' },
      true,
    );
  }

  const isFalseAlarm = ({ source, message }: vscode.Diagnostic): boolean =>
    !source && /'(?:allowed-tools|context|agent|model|hooks|effort|paths|when_to_use|arguments)'/.test(message);
  context.subscriptions.push(
    vscode.languages.onDidChangeDiagnostics(() => {
      const skills = hasAsked ? [] : vscode.workspace.textDocuments.filter(({ languageId }) => languageId === 'skill');
      if (!skills.some(({ uri }) => vscode.languages.getDiagnostics(uri).some(isFalseAlarm))) return;
      hasAsked = true;
      void offer();
    }),
  );
}
