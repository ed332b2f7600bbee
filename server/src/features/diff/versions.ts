import { asRecord, asString } from '../../base/values';
import { configFilesOfPlugin, type PluginFolder } from '../../components/config-files';
import { isAmongSamples } from '../../components/samples';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { isProjectPage } from '../../references/model';
import type { AgentView } from '../../workspace/project';
import { pluginsIn } from './plugins';
import type { Revisions } from './revisions';

/** A plugin whose content or version has changed. */
export interface VersionChange {
  readonly plugin: string;
  readonly contentChanged: boolean;
  /** Each manifest and marketplace that gives it a version. */
  readonly manifests: readonly { readonly file: string; readonly before?: string; readonly after: string }[];
}

const COMPONENT_FOLDER = /^(?:skills|commands|agents|hooks|workflows|output-styles|monitors)\//;

function versionsOf({ manifests, entry }: PluginFolder): { file: string; version: string }[] {
  const declarations = [...manifests, ...(entry ? [{ file: entry.json.file, values: asRecord(entry.value) }] : [])];
  return declarations.flatMap(({ file, values }) => {
    const version = asString(values.version);
    return version ? { file, version } : [];
  });
}

/** Whether users would notice a change to this file. Pages for people, tests and the author's own setup do not count. */
function isContent({ files, project }: AgentView, plugin: PluginFolder, file: string): boolean {
  const { path } = files;
  const { root, entry, manifests } = plugin;
  if (!isInside(path, root, file) || manifests.some((manifest) => manifest.file === file)) return false;
  if (configFilesOfPlugin(files, plugin).some((config) => config.file === file)) return true;
  const place = relativeWithSlashes(path, root, file);
  if (isProjectPage(place) || /(?:^|\/)(?:evals\/|eval_queries\.json$)/.test(place)) return false;

  // Plugins that share a folder each have only the skills that their entry names.
  const packages = (project.components?.packages ?? []).filter((each) => each.plugin?.root === root);
  const holders = packages.filter(
    ({ skills, plugin: contents }) =>
      skills.some((skill) => isInside(path, path.dirname(skill.file), file)) ||
      contents!.commands.some((command) => command.file === file) ||
      contents!.subagentFiles().includes(file),
  );
  if (holders.length > 0) return holders.some((each) => each.plugin!.entry === entry);
  if (COMPONENT_FOLDER.test(place)) return packages.length === 0 || !place.startsWith('skills/');
  if (place.startsWith('.') || isAmongSamples(path, root, file)) return false;
  // A plugin that is a whole repository also holds build scripts and documentation, which none of its components name.
  return (
    root !== files.gitRoot(root) ||
    project.references
      .pathsTo(file)
      .some(({ document: { origin } }) => origin.plugin?.root === root && origin.role !== 'other')
  );
}

/** `editedManifests` are those in which more has changed than metadata. */
export function versionChanges(revisions: Revisions, editedManifests: readonly string[]): VersionChange[] {
  const { past, now, changedFiles } = revisions;
  const earlier = pluginsIn(past.project);
  return pluginsIn(now.project).flatMap((plugin) => {
    const namesakes = earlier.filter(({ name }) => name === plugin.name);
    const old = namesakes.find(({ root }) => root === plugin.root) ?? namesakes[0];
    if (!old) return [];
    const { path } = now.files;
    const manifests = versionsOf(plugin).map(({ file, version }) => {
      const places = [file, path.join(old.root, path.relative(plugin.root, file))];
      return { file, before: versionsOf(old).find((each) => places.includes(each.file))?.version, after: version };
    });
    if (manifests.length === 0) return [];
    const contentChanged =
      plugin.manifests.some(({ file }) => editedManifests.includes(file)) ||
      (old.root === plugin.root &&
        changedFiles.some((file) =>
          now.files.kind(file) ? isContent(now, plugin, file) : isContent(past, old, file),
        ));
    const isRaised = manifests.some(({ before, after }) => before !== undefined && before !== after);
    return contentChanged || isRaised ? { plugin: plugin.name, contentChanged, manifests } : [];
  });
}
