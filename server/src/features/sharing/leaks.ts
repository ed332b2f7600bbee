import path from 'node:path';
import { firstOfEach } from '../../base/collections';
import { Refused } from '../../base/errors';
import { findCredentials } from '../../base/secrets';
import { slice } from '../../base/span';
import { plannedDisk } from '../../platform/planned-disk';
import { currentIgnores, ignoredIn, privacyIn } from '../../platform/private-files';
import { decodeAsSaved } from '../../platform/source';
import { chunksOf, type FileTree, realPlace, treeAt, type TreeEntry } from '../../platform/trees';
import type { Level } from '../../protocol/common';
import { isRuleOn } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';

interface Credential {
  readonly kind: string;
  readonly value: string;
}

function credentialsIn(file: TreeEntry): Credential[] {
  const found: Credential[][] = [];
  let tail = ''; // a key may be split between two chunks
  for (const chunk of chunksOf(file)) {
    const text = tail + decodeAsSaved(chunk);
    found.push(findCredentials(text).map((secret) => ({ kind: secret.kind, value: slice(text, secret) })));
    tail = text.slice(-1000);
  }
  return found.flat();
}

/** One sentence for each kind of key in a file, apart from the keys that the file at `replaced` has already. */
export function keyObstacles(shown: string, file: TreeEntry, replaced?: string): string[] {
  const found = credentialsIn(file);
  const [old] = replaced && found.length > 0 ? treeAt(replaced, () => false) : [];
  const known = new Set(old?.kind === 'file' ? credentialsIn(old).map(({ value }) => value) : []);
  const added = found.filter(({ value }) => !known.has(value));
  return firstOfEach(added, ({ kind }) => kind).map(({ kind }) => `${shown} seems to contain ${kind}.`);
}

type Audience = 'machine' | 'repository' | 'project';

/** Who else gets the files of a skill at this place. A project that is no repository yet is likely to become one. */
export function audienceOf({ files }: AgentView, level: Level, folder: string): Audience | undefined {
  if (level === 'enterprise') return 'machine';
  if (files.gitRoot(realPlace(folder))) return 'repository';
  return level === 'personal' ? undefined : 'project';
}

const DESTINATIONS: Record<Audience, string> = {
  machine: 'a folder that all users of this machine can read',
  repository: 'a repository',
  project: 'a project',
};

/**
 * Stops a sync, copy or move that would show a key or a private file of `source` to others. `tree` is what `target` is
 * going to hold. What git will ignore there is not shown to anybody.
 */
export function requireNoLeak(view: AgentView, source: string, target: string, level: Level, tree: FileTree): void {
  const audience = audienceOf(view, level, target);
  if (!audience) return;
  const from = realPlace(source);
  const folder = realPlace(target);
  const after = currentIgnores({ disk: plannedDisk(folder, tree) });
  const before = currentIgnores();
  const privacyOf = privacyIn(from, before);
  const isIgnored = ignoredIn(folder, after);
  const isHidden = (name: string): boolean =>
    audience !== 'machine' && isIgnored(name, false) && !after.isTracked(path.join(folder, name));
  const isSameRepository = audience === 'repository' && before.files.gitRoot(from) === before.files.gitRoot(folder);

  const arriving = tree.filter((entry) => entry.kind === 'file' && entry.from === path.join(from, entry.name));
  const obstacles = arriving.flatMap((file) => {
    if (isHidden(file.name) || (isSameRepository && before.isTracked(file.from!))) return [];
    const shown = view.show(path.join(source, file.name));
    if (privacyOf(file.name, false) === 'private' && audience !== 'project')
      return [`${shown} is a private file, and others would get it at the new location.`];
    const isChecked = isRuleOn(view.project, 'secret', path.join(target, file.name));
    return isChecked ? keyObstacles(shown, file, path.join(folder, file.name)) : [];
  });
  if (obstacles.length === 0) return;
  const remedy = audience === 'machine' ? '' : ", or list its file in the skill's own .gitignore";
  throw new Refused(
    `Nothing was written, because a secret would be copied into ${DESTINATIONS[audience]}. Remove it from ` +
      `the skill${remedy}:`,
    obstacles,
  );
}
