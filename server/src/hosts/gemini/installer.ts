// `gemini extensions install DIR`. The whole repository is one extension, and there is no marketplace.
import { lazy } from '../../base/memo';
import { asString } from '../../base/values';
import type { FileStore } from '../../platform/file-store';
import { type JsonFile, readJsonFile, wholeOf } from '../../platform/json-file';
import { childOf } from '../../platform/paths';
import { fieldProblems, isInvalidJson } from '../common/installer/manifests';
import { type Installer, type OpenedPlugin, refusesPlugin } from '../common/installer/model';
import { isSkillFile, skillsIn, whySearchMisses } from '../common/installer/search';
import { FORMATS } from '../common/manifests/formats';
import type { SearchOptions } from '../common/plain-agent/search';
import type { InstallProblem } from '../route';

export const SEARCH: SearchOptions = { depth: 1, entersSkills: true, skips: ['node_modules'] };
export const MANIFEST = 'gemini-extension.json';

function manifestProblems(files: FileStore, manifest: JsonFile): InstallProblem[] {
  if (isInvalidJson(files, manifest)) return [refusesPlugin('invalid-json', wholeOf(manifest))];
  return fieldProblems(FORMATS.gemini.plugin, manifest);
}

function open(files: FileStore, root: string): OpenedPlugin {
  const manifest = readJsonFile(files, childOf(files.path, root, MANIFEST));
  const folders = [childOf(files.path, root, 'skills')];
  return {
    name: asString(manifest?.values.name) ?? files.path.basename(root),
    root,
    manifest,
    problems: manifest ? manifestProblems(files, manifest) : [],
    contents: lazy(() => skillsIn(files, folders, SEARCH)),
    whyMissed(file) {
      if (!isSkillFile(files, file)) return { kind: 'command' };
      if (files.path.dirname(file) === root) return { kind: 'at-plugin-root' };
      return whySearchMisses(files, folders, SEARCH, file) ?? { kind: 'not-searched' };
    },
  };
}

export const geminiInstaller: Installer = {
  startFiles: [MANIFEST],
  offerOf: (files, repository) => ({ plugins: [open(files, repository)], remotePlugins: [], problems: [] }),
  open,
  namesOf: (_files, entries) => entries.map(({ command }) => command),
};
