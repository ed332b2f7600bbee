// Finds the manifests and marketplace files of every vendor. What an installer makes of them is for its host to say.
import { unique } from '../base/collections';
import { asString } from '../base/values';
import type { FileStore } from '../platform/file-store';
import { type JsonFile, readJsonFile } from '../platform/json-file';
import { isInside, relativeWithSlashes } from '../platform/paths';
import { MANIFEST_FOLDER } from './folders';
import { isSampleFolder } from './samples';
import { foldersWith, type WorkspaceScan } from './scan';

/** `agent-plugins` is the format that several vendors share. */
export type ManifestFormat = 'claude-code' | 'codex' | 'copilot' | 'gemini' | 'cursor' | 'agent-plugins';

interface ManifestPlace {
  readonly format: ManifestFormat;
  readonly kind: 'plugin' | 'marketplace';
  /** From the root of the plugin or the marketplace, with `/`. */
  readonly path: string;
}

export interface Manifest extends ManifestPlace {
  readonly root: string;
  readonly json: JsonFile;
}

const bothIn = (format: ManifestFormat, folder: string): ManifestPlace[] => [
  { format, kind: 'plugin', path: `${folder}/plugin.json` },
  { format, kind: 'marketplace', path: `${folder}/marketplace.json` },
];

/** Copilot CLI also reads a plain `plugin.json` or `marketplace.json`, but so many tools do that these are no sign. */
const PLACES: readonly ManifestPlace[] = [
  ...bothIn('claude-code', MANIFEST_FOLDER),
  { format: 'agent-plugins', kind: 'plugin', path: 'plugin.json' },
  { format: 'codex', kind: 'plugin', path: '.codex-plugin/plugin.json' },
  { format: 'codex', kind: 'marketplace', path: '.agents/plugins/marketplace.json' },
  ...bothIn('copilot', '.plugin'),
  ...bothIn('copilot', '.github/plugin'),
  { format: 'gemini', kind: 'plugin', path: 'gemini-extension.json' },
  ...bothIn('cursor', '.cursor-plugin'),
];

const AGENT_PLUGINS_SCHEMA = /"\$schema"\s*:\s*"https:\/\/agent-plugins\.org\/schemas\//;

/** Whether a `plugin.json` declares the Agent Plugins format. This goes by its text, since the JSON may be invalid. */
export const isAgentPluginsManifest = (files: FileStore, { file, error, values }: JsonFile): boolean =>
  AGENT_PLUGINS_SCHEMA.test(error ? files.source(file).text : JSON.stringify({ $schema: asString(values.$schema) }));

/** The manifests that belong to one folder. */
export function manifestsAt(files: FileStore, root: string): Manifest[] {
  const names = new Set(files.list(root).map(({ name }) => name));
  return PLACES.flatMap((place) => {
    const json = names.has(place.path.split('/')[0]!) && readJsonFile(files, files.path.join(root, place.path));
    const counts = json && (place.format !== 'agent-plugins' || isAgentPluginsManifest(files, json));
    return counts ? { ...place, root, json } : [];
  });
}

/** The manifests that a repository publishes. Those of samples, and of plugins in hidden folders, are left out. */
export function publishedManifests(files: FileStore, scan: WorkspaceScan, repository: string): Manifest[] {
  const { path } = files;
  const markers = unique(PLACES.map((place) => place.path.split('/')[0]!));
  const isSetAside = (name: string): boolean => name.startsWith('.') || isSampleFolder(name);
  return unique([repository, ...scan.parents, ...markers.flatMap((name) => foldersWith(scan, name))])
    .filter((root) => isInside(path, repository, root))
    .filter((root) => root === repository || !relativeWithSlashes(path, repository, root).split('/').some(isSetAside))
    .sort()
    .flatMap((root) => manifestsAt(files, root));
}
