import { firstOfEach, getOrAdd } from '../../base/collections';
import type { FileStore } from '../../platform/file-store';
import type { Source } from '../../platform/source';
import { addedImportFolders } from '../../python/import-paths';
import type { Document, ResolvedPath } from '../../references/model';
import type { ReferenceContext } from '../context';
import { isUsedOrShown } from '../path-findings';
import { defineRule } from '../rule';
import { localPath } from './local-path';

// Only imports at the start of a line count. An indented one may be in a `try` or behind a condition.
const PYTHON_IMPORT = /^(?:from|import) (\w[\w.]*)/gm;
const JAVASCRIPT_IMPORT =
  /^(?:import (?!type )|(?:export|\}) |(?:const|let|var) )(?:.*(?:from |require\())?["'](\.\.\/[^"'\n]+)["']/gm;
/** TypeScript removes such an import before the script runs. */
const TYPE_IMPORT = /^(?:import|export) type \{[^}]*\}/gm;
const SHELL_IMPORT =
  /^(?:source|\.) "?(?:\$\(dirname "?\$\{?(?:0|BASH_SOURCE)[^)\n]*\)|\$\{?SCRIPT_DIR\}?)"?\/(\.\.\/[\w./-]+)"?[ \t]*\r?$/gm;

/** For each module that a script imports, the places where it may be found. */
function importsOf({ path }: FileStore, { file, text }: Source): string[][] {
  const folder = path.dirname(file);
  const code = text.replace(TYPE_IMPORT, '//');
  const matches = (pattern: RegExp): string[] => [...code.matchAll(pattern)].map((match) => match[1]!);
  if (file.endsWith('.sh')) return matches(SHELL_IMPORT).map((each) => [path.join(folder, each)]);
  if (!file.endsWith('.py'))
    return matches(JAVASCRIPT_IMPORT).map((each) => ['', '.js', '.ts'].map((end) => path.join(folder, each + end)));
  const added = /\.parents\[|\.parent\.parent|["'/]\.\.["'/]|dirname\([^\n]*dirname\(/.test(text)
    ? addedImportFolders(path, file, text)
    : [];
  // A folder that cannot be known may hold any module.
  if (added.length === 0 || !added.every((each) => each !== undefined)) return [];
  return matches(PYTHON_IMPORT).map((name) =>
    [folder, ...added].flatMap((base) => ['.py', ''].map((end) => path.join(base, ...name.split('.')) + end)),
  );
}

const isScript = ({ target = '' }: ResolvedPath): boolean => /\.(?:py|sh|[cm]?[jt]s)$/.test(target);

const importsByScript = new WeakMap<Source, string[][]>();

export const importOutsidePackage = defineRule<ReferenceContext>({
  ...localPath,
  check({ files, document, earlier, show, report }) {
    const { publication } = document.origin;
    if (!publication) return;
    const calls = document.paths.filter((each) => isScript(each) && publication.copies(each.target!));
    for (const { target: script } of firstOfEach(calls, ({ target }) => target)) {
      const source = files.source(script!);
      const [outside] = getOrAdd(importsByScript, source, () => importsOf(files, source))
        .map((places) => places.filter((place) => files.kind(place)))
        .filter((found) => !found.some(publication.copies))
        .flat();
      const callIn = (each: Document): ResolvedPath | undefined =>
        each.paths.find((path) => path.target === script && isUsedOrShown(files, each, path));
      const call = outside && !earlier.some(callIn) ? callIn(document) : undefined;
      if (!call) continue;
      const copied = publication.plugin ? "the plugin's folder" : "each skill's own folder";
      report(
        call,
        `${files.path.basename(script!)} imports ${show(outside!)}, which users will not have. An install copies ` +
          `only ${copied}, so the import fails for them. Copy the file into that folder.`,
        { related: [{ file: script!, message: 'The script' }] },
      );
    }
  },
});
