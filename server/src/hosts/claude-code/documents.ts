import { unique } from '../../base/collections';
import { subagentFilesIn } from '../../components/folders';
import { type HookGroup, hooksOfPart, serversOfPart } from '../../components/hooks';
import type { OtherComponents } from '../../components/plugins';
import type { FileStore } from '../../platform/file-store';
import { type JsonPart, partOf, readJsonFile, wholeOf } from '../../platform/json-file';
import { jsonDocument, markdownDocument } from '../../references/documents';
import { namesInMatcher, pathsOfCommand, pathsOfHooks, settingsReferences } from '../../references/json';
import type { Document, Origin } from '../../references/model';
import { levelFolders } from './catalog/levels';
import type { ClaudeCatalog, ClaudePlugin, ClaudePublication } from './catalog/model';
import { readSkill } from './frontmatter';
import { paths } from './paths';

/** A file of hooks or MCP servers. */
export interface CommandDocument {
  readonly document: Document;
  readonly hookGroups: readonly HookGroup[];
}

/** A plugin, or the project itself, with the hooks, MCP servers and subagents that it brings. */
export interface Owner {
  readonly catalog: ClaudeCatalog;
  readonly plugin?: ClaudePlugin;
  readonly publication?: ClaudePublication;
  readonly components: OtherComponents;
}

const projectFoldersOf = (files: FileStore, { setup }: ClaudeCatalog): string[] =>
  levelFolders({ files, setup }).flatMap(({ level, folder }) => (level === 'project' ? folder : []));

/** The owners whose files the author can change. Plugins that were installed from elsewhere are not among them. */
export function ownersIn(files: FileStore, catalog: ClaudeCatalog): Owner[] {
  const published = catalog.publications.flatMap((publication): Owner[] => {
    const { plugin } = publication;
    return plugin ? [{ catalog: publication.catalog(), plugin, publication, components: plugin.contents }] : [];
  });
  const loaded = catalog.plugins.filter(
    ({ origin, root }) =>
      origin !== 'installed' && origin !== 'workspace' && !published.some(({ plugin }) => plugin?.root === root),
  );
  const folders = projectFoldersOf(files, catalog);
  const ofProject: OtherComponents = {
    hooks: catalog.settings.hooks.filter(({ json }) => folders.includes(files.path.dirname(json.file))),
    servers: [],
    subagentFiles: () => folders.flatMap((folder) => subagentFilesIn(files, folder)),
  };
  return [
    ...published,
    ...loaded.map((plugin) => ({ catalog, plugin, components: plugin.contents })),
    { catalog, components: ofProject },
  ];
}

/** The MCP servers in the project's own `.mcp.json`. */
export function projectServersOf(files: FileStore, { setup }: ClaudeCatalog): JsonPart[] {
  const json = readJsonFile(files, files.path.join(setup.project, '.mcp.json'));
  return json ? [partOf(wholeOf(json), 'mcpServers')] : [];
}

export function originIn({ catalog, plugin, publication }: Owner, file: string, role: Origin['role']): Origin {
  const { project, home } = catalog.setup;
  return { file, role, catalog, plugin, publication, ...(!plugin && { project, home }) };
}

export function commandDocumentsOf(files: FileStore, owner: Owner): CommandDocument[] {
  const { hooks, servers } = owner.components;
  return unique([...hooks, ...servers].map(({ json }) => json.file)).map((file) => {
    const { text } = files.source(file);
    const isInFile = ({ json }: JsonPart): boolean => json.file === file;
    const hookGroups = hooks.filter(isInFile).flatMap(hooksOfPart);
    const ofServers = servers.filter(isInFile).flatMap(serversOfPart);
    const written = {
      paths: [...pathsOfHooks(text, hookGroups), ...ofServers.flatMap((each) => pathsOfCommand(text, each, 'server'))],
      names: hookGroups.flatMap((group) => namesInMatcher(text, group)),
    };
    return { document: jsonDocument(files, originIn(owner, file, 'json'), written, paths), hookGroups };
  });
}

function settingsDocumentsOf(files: FileStore, catalog: ClaudeCatalog): Document[] {
  const { project, home } = catalog.setup;
  return unique([...projectFoldersOf(files, catalog), catalog.setup.configDir])
    .flatMap((folder) => ['settings.json', 'settings.local.json'].map((name) => files.path.join(folder, name)))
    .flatMap((file) => readJsonFile(files, file) ?? [])
    .map((json) =>
      jsonDocument(
        files,
        { file: json.file, role: 'json', catalog, project, home },
        settingsReferences(json, files.source(json.file).text),
        paths,
      ),
    );
}

export function documentsOf(files: FileStore, catalog: ClaudeCatalog): Document[] {
  const ofOwners = ownersIn(files, catalog).flatMap((owner) => [
    ...commandDocumentsOf(files, owner).map(({ document }) => document),
    ...owner.components
      .subagentFiles()
      .map((file) => markdownDocument(files, readSkill(files.source(file)), originIn(owner, file, 'skill'), paths)),
  ]);
  return [...ofOwners, ...settingsDocumentsOf(files, catalog)];
}
