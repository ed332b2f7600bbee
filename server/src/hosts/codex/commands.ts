// Codex has no commands. When it installs a plugin, it converts those into skills that need nothing filled in.
import { groupBy } from '../../base/collections';
import { readCommandsFolder } from '../../components/folders';
import type { FileStore } from '../../platform/file-store';
import { relativeWithSlashes } from '../../platform/paths';
import type { PluginFile } from '../common/installer/model';
import type { Loss } from '../route';
import { LONGEST_NAME, readCodexSkill } from './reading';

const LARGEST_SKILL_BYTES = 4000;
/** What Codex writes around a command's description and body, apart from the names. */
const WRAPPER_BYTES = 130;

/** Arguments, a template variable, an injected command, or a mention of a file. */
const PLACEHOLDER = /\$ARGUMENTS|\$\d|\{\{[^]*\}\}|! ?`|(?:^|\s)@\S/;

/** `folder` is the folder of commands that the file was found in. */
export function skillNameOfCommand({ path }: FileStore, folder: string, file: string): string {
  const words = relativeWithSlashes(path, folder, file)
    .replace(/\.md$/, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return ['source-command', ...(words ?? [])].join('-');
}

function lossOf(files: FileStore, folder: string, file: string): Loss | undefined {
  const skill = readCodexSkill(files.source(file));
  const { body, description, frontmatter } = skill;
  const name = skillNameOfCommand(files, folder, file);
  if (files.path.basename(file) === 'README.md') return { kind: 'not-searched' };
  // The conversion does not repair YAML, as the reading of a skill does.
  if (frontmatter?.outcome === 'retried') return { kind: 'invalid-skill', skill, problem: { kind: 'invalid-yaml' } };
  if (PLACEHOLDER.test(body)) return { kind: 'unconvertible-command', cause: 'placeholder' };
  if (name.length > LONGEST_NAME)
    return { kind: 'invalid-skill', skill, problem: { kind: 'invalid-name', limit: LONGEST_NAME } };
  const bytes = WRAPPER_BYTES + 3 * name.length + Buffer.byteLength(description + body.trim());
  return bytes > LARGEST_SKILL_BYTES ? { kind: 'unconvertible-command', cause: 'too-long' } : undefined;
}

/** Each of `paths` is a command's file or a folder of commands. */
export function commandsAt(files: FileStore, paths: readonly string[]): PluginFile[] {
  const found = paths
    .flatMap((place) =>
      files.kind(place) === 'file'
        ? [{ file: place, folder: files.path.dirname(place) }]
        : readCommandsFolder(files, place).map(({ file }) => ({ file, folder: place })),
    )
    .map(({ file, folder }): PluginFile => ({ file, folder, kind: 'command', loss: lossOf(files, folder, file) }));
  // Commands that would get the same name are all left out.
  const byName = groupBy(found, ({ file, folder, loss }) => (loss ? file : skillNameOfCommand(files, folder, file)));
  return [...byName.values()].flatMap((namesakes) =>
    namesakes.map((each): PluginFile => {
      const other = namesakes.find(({ file }) => file !== each.file);
      return other ? { ...each, loss: { kind: 'same-name', file: other.file } } : each;
    }),
  );
}
