import { replace } from '../../../base/span';
import { asString, asStrings } from '../../../base/values';
import { quoted } from '../../../base/wording';
import type { Server } from '../../../components/hooks';
import { defineRule } from '../../../lint/rule';
import { wrongFolder } from '../../../lint/rules/wrong-folder';
import { isInside, relativeWithSlashes } from '../../../platform/paths';
import type { ServerContext } from './context';

const PACKAGE_RUNNER = /(?:^|[\\/])(?:uvx?|pipx|poetry|npm|npx|pnpm|yarn|bun|go)$/;

/** The options by which these programs are told where the server's own package is. */
const FOLDER_OPTION = /^(?:--(?:directory|project|from|spec|with-editable|prefix|dir|cwd)|-C)(?:=|$)/;

const PACKAGE_FILES = ['pyproject.toml', 'setup.py', 'package.json', 'go.mod'];

/** The arguments that name a package's folder by a relative path, each with its index. */
function folderArguments({ values }: Server): { index: number; word: string; path: string }[] {
  if (!PACKAGE_RUNNER.test(asString(values.command) ?? '') || 'cwd' in values) return [];
  const args = asStrings(values.args);
  return args.flatMap((word, index) => {
    const [option = '', path = word] = word.startsWith('-') ? word.split('=') : [args[index - 1]];
    // Servers have a `--project .` of their own, which does mean the user's project.
    const isFolder = FOLDER_OPTION.test(option) ? option !== '--project' || path !== '.' : /^(?:\.\.\/)+\w/.test(path);
    return isFolder && /^[\w.][^:]*$/.test(path) ? [{ index, word, path }] : [];
  });
}

/** The rule for other paths leaves a command alone once it has changed its folder, so the folder is checked here. */
export const serverFolder = defineRule<ServerContext>({
  ...wrongFolder,
  check({ servers, plugin, files, report }) {
    if (!plugin) return;
    for (const server of servers)
      for (const { index, word, path } of folderArguments(server)) {
        const folder = files.path.resolve(plugin.root, path);
        if (!PACKAGE_FILES.some((name) => files.kind(files.path.join(folder, name)))) continue;
        const span = server.locate(['args', index]);
        const problem = `${quoted(path, 100)} is not found, because an MCP server starts in the user's project.`;
        if (!isInside(files.path, plugin.root, folder)) {
          report(span, `${problem} An install does not copy this folder either, so move it into the plugin.`);
          continue;
        }
        const meant = `\${CLAUDE_PLUGIN_ROOT}/${relativeWithSlashes(files.path, plugin.root, folder)}`.replace(
          /\/$/,
          '',
        );
        const edit = replace(span, JSON.stringify(word.slice(0, -path.length) + meant));
        report(span, `${problem} Use ${meant}.`, {
          fixes: [{ title: `Change to ${meant}`, likely: true, edits: [edit] }],
        });
      }
  },
});
