import { lineAt } from '../../../base/lines';
import { replace, spanAt } from '../../../base/span';
import { defineRule } from '../../../lint/rule';
import { localPath } from '../../../lint/rules/local-path';
import { inlineCodeAt } from '../../../markdown/blocks';
import { isGeneratedName } from '../../../platform/private-files';
import { placeOfReference } from '../../../references/classify';
import { isProjectPage } from '../../../references/model';
import type { ClaudeContext } from './context';

/** `find` in Claude Code's own folder, or a wildcard below its folder of plugins. */
const SEARCH =
  /\bfind (?:-[HL] )?["']?(?:~|\$\{?HOME\}?)"?\/\.claude(?:\/plugins[\w/-]*)?\/?(?=["' ])|(?:~|\$\{?HOME\}?)"?\/\.claude\/plugins\/[\w/"-]*\*/g;

/** Every plugin has files of these names. */
const COMMON_NAME = /^(?:SKILL\.md|(?:plugin|marketplace|hooks|package|settings)\.json)$/;

export const searchesPluginCache = defineRule<ClaudeContext>({
  ...localPath,
  target: 'claude-code',
  check({ skill, entry: { plugin, baseDir }, document, files, spell, report }) {
    const { text } = skill;
    if (!plugin || !text.includes('/.claude')) return;
    for (const { 0: search, index } of text.matchAll(SEARCH)) {
      const line = lineAt(text, index);
      // Next to the variable, a search is only one of several ways to the file.
      if (/CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)/.test(text.slice(Math.max(0, index - 600), line.end + 600))) continue;
      const names: string[] =
        text.slice(index, inlineCodeAt(text, index)?.end ?? line.end).match(/[\w.-]+\.\w+/g) ?? [];
      const isSought = (file: string): boolean =>
        names.includes(files.path.basename(file)) &&
        !COMMON_NAME.test(files.path.basename(file)) &&
        !isProjectPage(file);
      const findIn = (folder: string): string | undefined => {
        const file = files.filesBelow(folder, isGeneratedName).find(isSought);
        return file && files.path.join(folder, file);
      };
      const target = names.some(isSought) ? (findIn(baseDir ?? plugin.root) ?? findIn(plugin.root)) : undefined;
      const span = spanAt(index, search.length);
      if (!target || placeOfReference(skill, { ...span, kind: 'skill', name: '', form: 'mention' }) === 'sample')
        continue;
      const path = spell(files, target, 'text', document.origin)!;
      // A substitution that only picks one of the results can be replaced as a whole.
      const whole = /^\$\(find [^()|]*(?:\| *(?:sort|head|tail)[\w -]*)*\)/.exec(text.slice(index - 2, line.end))?.[0];
      report(
        span,
        `Searching the installed plugins for ${files.path.basename(target)} fails with --plugin-dir or ` +
          `CLAUDE_CONFIG_DIR. Use ${path}.`,
        {
          // Searching all of ~/.claude is deliberate: it also finds a skill that was copied by hand.
          severity: search.includes('/plugins') ? undefined : 'info',
          fixes: whole
            ? [{ title: `Change to ${path}`, likely: true, edits: [replace(spanAt(index - 2, whole.length), path)] }]
            : [],
        },
      );
      return;
    }
  },
});
