import { lineAt } from '../../../base/lines';
import { sameProblemIn } from '../../../base/wording';
import type { ReferenceContext } from '../../../lint/context';
import {
  areAlternatives,
  fixAllPaths,
  hasWorkingTwin,
  isInCommand,
  isUsedOrShown,
  pathAdvice,
  pathsWithProblem,
  workingPath,
} from '../../../lint/path-findings';
import { defineRule } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { isGeneratedName } from '../../../platform/private-files';
import type { Document, Origin, ResolvedPath } from '../../../references/model';
import { SKILL_DIR, VARIABLES } from '../../common/placeholders';

/** Names that authors, or other agents, use for the folder of a skill or a plugin. */
const OWN_FOLDER =
  /^(?:\$\{?|\{\{? ?)(?:CLAUDE_\w*|\w*(?:skill|plugin|base)[_.-]?(?:dir|directory|root|path|folder|home|base)\w*)/i;

const bareNameOf = (variable: string): string => /\w[\w-]*/.exec(variable)?.[0] ?? variable;

/** The author sets it in a command, or tells the model what it stands for. */
function isDefinedIn(text: string, variable: string): boolean {
  const name = bareNameOf(variable);
  if (name.startsWith('CLAUDE_')) return text.includes(`${name}=`);
  if (/\bbase directory\b/i.test(text)) return true;
  // Anywhere but at the start of a path, the name is being set or explained.
  return new RegExp(String.raw`(?<![\w-])${name}(?![\w-]|(?::-[^}]*)?[}" ]*[\\/])`).test(text);
}

/** A plugin's SessionStart hook can set variables for the model's shell, by writing them to `CLAUDE_ENV_FILE`. */
function isSetByHook(files: FileStore, { plugin }: Origin, variable: string): boolean {
  const scripts = ['hooks', 'scripts'].flatMap((name) => {
    const folder = plugin && files.path.join(plugin.root, name);
    return folder ? files.filesBelow(folder, isGeneratedName).map((each) => files.path.join(folder, each)) : [];
  });
  return scripts.some((script) => {
    const { text } = files.source(script);
    return text.includes('CLAUDE_ENV_FILE') && text.includes(`${bareNameOf(variable)}=`);
  });
}

function staysAsWritten(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { outcome, root, target, form } = reference;
  const { role, plugin } = document.origin;
  if (outcome !== 'unreplaced' || form === 'hook' || !OWN_FOLDER.test(root)) return false;
  const hasRuleOfItsOwn = role === 'skill' && !plugin && root === '${CLAUDE_PLUGIN_ROOT}';
  const hasWorkingDefault = /:-(?!\.\})/.test(root);
  const looksLikeBuiltIn = role === 'skill' && /^\$\{?CLAUDE_(?:SKILL|PLUGIN)/.test(root);
  if (hasRuleOfItsOwn || hasWorkingDefault || !(target || looksLikeBuiltIn)) return false;
  return (
    !isDefinedIn(document.text, root) &&
    !hasWorkingTwin(document, reference) &&
    isUsedOrShown(files, document, reference) &&
    !isSetByHook(files, document.origin, root)
  );
}

function causeOf({ root }: ResolvedPath, { role, skillFolder }: Origin): string {
  const name = bareNameOf(root);
  if (!(name in VARIABLES)) return `${root} is not a variable that Claude Code replaces`;
  if (role === 'document') return `${root} is replaced only in SKILL.md, not in this file`;
  if (root === `\${${name}}` && !skillFolder) return `${root} is not replaced in a command file`;
  return `${root} is not replaced unless it is written exactly as \${${name}}`;
}

/** In a command with several blanks in braces, the model knows that it has to fill in each. */
const isAmongBlanks = ({ text }: Document, { root, start }: ResolvedPath): boolean =>
  root.startsWith('{') && (lineAt(text, start).text.match(/(?<!\$)\{\w+\}/g) ?? []).some((blank) => blank !== root);

/** Whether a placeholder in braces is meant for the model to fill in. */
function isConvention({ origin }: Document, { root, from }: ResolvedPath): boolean {
  if (!root.startsWith('{') || from !== origin.skillFolder) return false;
  // Nothing is ever replaced in a document. In a skill, it is a convention if other skills use it too.
  if (origin.role === 'document') return true;
  const { entries = [] } = origin.publication?.marketplaceCatalog() ?? origin.catalog ?? {};
  return entries.some(({ baseDir, skill }) => baseDir !== origin.skillFolder && skill.body.includes(root));
}

export const unsetVariable = defineRule<ReferenceContext>({
  id: 'unset-variable',
  severity: 'warning',
  target: 'claude-code',
  why:
    'Claude Code replaces only its own variables, only in the form `${NAME}`, and only in SKILL.md. They are not ' +
    "set in the model's shell.",
  check(context) {
    const { files, earlier, document, report } = context;
    const unset = pathsWithProblem(context, (reference, owningDocument) =>
      staysAsWritten(files, owningDocument, reference),
    ).filter(({ root }) => !earlier.some(({ text }) => isDefinedIn(text, root)));
    const first = unset.find((each) => isInCommand(files, document, each)) ?? unset[0];
    if (!first) return;
    const isPlaceholder =
      !isInCommand(files, document, first) || isAmongBlanks(document, first) || isConvention(document, first);
    const consequence = isPlaceholder ? 'the model has to guess the folder' : 'the path is not found';
    const path = workingPath(context, first) ?? `${/PLUGIN/i.test(first.root) ? '${CLAUDE_PLUGIN_ROOT}/' : SKILL_DIR}…`;
    report(
      first,
      `${causeOf(first, document.origin)}, so ${consequence}. ${pathAdvice(context, first, path)}${sameProblemIn(unset, 'path')}`,
      {
        severity: isPlaceholder || areAlternatives(context, unset) ? 'info' : undefined,
        fixes: fixAllPaths(context, unset),
      },
    );
  },
});
