// Where `npx skills add` looks for skills, in the order that decides between two of the same name.
import { wordList } from '../../base/patterns';
import { asList, asRecord, asStrings } from '../../base/values';
import { MANIFEST_FOLDER } from '../../components/folders';
import type { FileStore } from '../../platform/file-store';
import { readJsonFile, type JsonFile, wholeOf } from '../../platform/json-file';
import { isInside } from '../../platform/paths';
import { isInvalidJson } from '../common/installer/manifests';
import { ignores } from '../common/installer/model';
import type { InstallProblem } from '../route';

export interface Place {
  readonly folder: string;
  /** How many folders deep a skill may be below it. */
  readonly depth: number;
}

const CATEGORY_DEPTH = 3;
const SKILLS_FOLDERS = ['skills', 'skills/.curated', 'skills/.experimental', 'skills/.system'];

/** The agents' own folders of skills, which it offers as if they were published. */
export const AGENT_FOLDERS = wordList(`
  agents claude cline codebuddy codex commandcode continue factory github goose grok iflow junie kilo kilocode kimchi kiro
  minimax mux neovate opencode openhands pi posit/assistant qoder roo trae windsurf zcode zencoder`).map(
  (name) => `.${name}/skills`,
);

const isRelative = (value: unknown): value is string => typeof value === 'string' && value.startsWith('./');

/** A path in a `skills` list is taken for one skill, and its whole parent folder is searched. */
function foldersOfPlugin({ path }: FileStore, root: string, skills: unknown): string[] {
  const listed = asStrings(asList(skills)).filter(isRelative);
  return [...listed.map((each) => path.resolve(root, each, '..')), path.join(root, 'skills')];
}

function foldersOfMarketplace(files: FileStore, repository: string, { values }: JsonFile): string[] {
  const { pluginRoot = './' } = asRecord(values.metadata);
  return asList(values.plugins).flatMap((entry) => {
    const { source = './', skills } = asRecord(entry);
    if (!isRelative(pluginRoot) || !isRelative(source)) return [];
    return foldersOfPlugin(files, files.path.resolve(repository, pluginRoot, source), skills);
  });
}

export function placesIn(files: FileStore, repository: string): { places: Place[]; problems: InstallProblem[] } {
  const { path } = files;
  const problems: InstallProblem[] = [];
  function readManifest(name: string): JsonFile | undefined {
    const json = readJsonFile(files, path.join(repository, MANIFEST_FOLDER, name));
    if (!json || !isInvalidJson(files, json)) return json;
    problems.push(ignores('invalid-json', wholeOf(json)));
    return undefined;
  }
  const [marketplace, manifest] = [readManifest('marketplace.json'), readManifest('plugin.json')];
  const ofPlugins = [
    ...(marketplace ? foldersOfMarketplace(files, repository, marketplace) : []),
    ...(manifest ? foldersOfPlugin(files, repository, manifest.values.skills) : []),
  ].filter((folder) => isInside(path, repository, folder));
  const usual = [...SKILLS_FOLDERS, ...AGENT_FOLDERS].map((folder) => path.join(repository, folder));
  const places = [
    { folder: repository, depth: 1 },
    ...usual.map((folder) => ({ folder, depth: CATEGORY_DEPTH })),
    ...ofPlugins.map((folder) => ({ folder, depth: 1 })),
  ];
  return { places, problems };
}
