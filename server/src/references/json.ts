import type { PlatformPath } from 'node:path';
import { slice, spanAt, spanOfMatch } from '../base/span';
import { asRecord, asString } from '../base/values';
import type { Hook, HookGroup, Located } from '../components/hooks';
import { itemsOf, type JsonFile, type JsonPart, partOf, spanOfPart, wholeOf } from '../platform/json-file';
import { nameInField, namesInRule, pathsInRule } from './markdown';
import type { AgentForm, NameReference, PathReference } from './model';
import { pathsIn } from './paths';

/** The paths in a command in JSON or YAML. `lead` is the part of the command that is in earlier values. */
function pathsInValue(fileText: string, value: Located, form: AgentForm, lead: string): PathReference[] {
  const { text, span } = value;
  const raw = slice(fileText, span);
  let searchFrom = 0;
  return pathsIn(text).map((path) => {
    // In `"$DIR"/x` the quote is escaped. Other escapes can hide the path, and then the whole value stands for it.
    const plain = slice(text, path);
    const written = raw.includes(plain, searchFrom) ? plain : plain.replaceAll('"', '\\"');
    const at = raw.indexOf(written, searchFrom);
    searchFrom = Math.max(searchFrom, at + 1);
    return {
      ...path,
      ...(at < 0 ? span : spanAt(span.start + at, written.length)),
      form,
      command: { text: lead + text, offset: lead.length + path.start },
      within: { value, at: path },
    };
  });
}

export function pathsOfCommand(fileText: string, { command, args = [] }: Hook, form: AgentForm): PathReference[] {
  let lead = '';
  return [command, ...args].flatMap((word) => {
    const paths = pathsInValue(fileText, word, form, lead);
    lead += `${word.text} `;
    return paths;
  });
}

export const pathsOfHooks = (fileText: string, groups: readonly HookGroup[]): PathReference[] =>
  groups.flatMap(({ hooks }) => hooks.flatMap((hook) => pathsOfCommand(fileText, hook, 'hook')));

/** The tools that a hook's matcher names, as in `Edit|Write`. For the events of subagents, it names subagents. */
export function namesInMatcher(fileText: string, { event, matcher }: HookGroup): NameReference[] {
  if (!matcher) return [];
  const kind = event.text.startsWith('Subagent') ? 'subagent' : 'tool';
  return [...slice(fileText, matcher.span).matchAll(/(?<=^|["'|^(])[\w:-]+(?=$|["'|$)])/g)].map((match) =>
    nameInField(kind, { text: match[0], span: spanOfMatch(match, matcher.span.start) }),
  );
}

/** A JSON string, or with `side` its key, without the quotes. */
function stringAt(part: JsonPart, side?: 'key'): Located[] {
  const text = side ? part.at.at(-1) : part.value;
  if (typeof text !== 'string') return [];
  const { start, end } = spanOfPart(part, side);
  return [{ text, span: { start: start + 1, end: end - 1 } }];
}

const stringsAt = (part: JsonPart): Located[] => itemsOf(part).flatMap((item) => stringAt(item));

const keysAt = (part: JsonPart): Located[] =>
  Object.keys(asRecord(part.value)).flatMap((key) => stringAt(partOf(part, key), 'key'));

/** Of a glob, only the part before the first wildcard is a path. */
function pathInField({ text, span }: Located, base: string): PathReference {
  const path = text.replace(/[*?[{].*/, '');
  const start = span.start + Number(path.startsWith('!'));
  const end = Math.min(span.end, span.start + path.length);
  return { start, end, root: '', path: path.replace(/^!/, ''), isPattern: path !== text, form: 'field', base };
}

/** The references in one part of a JSON file. */
export interface JsonReferences {
  readonly paths: readonly PathReference[];
  readonly names: readonly NameReference[];
}

const COMPONENT_FIELDS = ['skills', 'commands', 'agents', 'hooks', 'mcpServers', 'outputStyles'];

/** A plugin's manifest, or its entry in a marketplace. */
export function declarationReferences(path: PlatformPath, declaration: JsonPart, root: string): JsonReferences {
  const commands = partOf(declaration, 'commands');
  const components = [
    ...COMPONENT_FIELDS.flatMap((key) => stringsAt(partOf(declaration, key))),
    ...keysAt(commands).flatMap(({ text }) => stringAt(partOf(partOf(commands, text), 'source'))),
  ];
  const marketplaceRoot =
    declaration.at.length > 0 ? declaration.json.file.replace(/(?:[\\/][^\\/]+){2}$/, '') : undefined;
  // A source that does not start with a dot is below the marketplace's `pluginRoot`.
  const pluginRoot = asString(asRecord(declaration.json.values.metadata).pluginRoot) ?? '';
  const sourceIn = (folder: string, source: Located): PathReference =>
    pathInField(source, source.text.startsWith('.') ? folder : path.resolve(folder, pluginRoot));
  const sources = stringAt(partOf(declaration, 'source'));
  const dependencies = itemsOf(partOf(declaration, 'dependencies')).flatMap((each) => [
    ...stringAt(each),
    ...stringAt(partOf(each, 'name')),
  ]);
  return {
    paths: [
      ...components.map((each) => pathInField(each, root)),
      ...(marketplaceRoot ? sources.map((each) => sourceIn(marketplaceRoot, each)) : []),
    ],
    names: dependencies.map((each) => nameInField('plugin', each)),
  };
}

/** An agent's settings, without their hooks. */
export function settingsReferences(json: JsonFile, fileText: string): JsonReferences {
  const settings = wholeOf(json);
  const rules = ['allow', 'ask', 'deny'].flatMap((key) => stringsAt(partOf(partOf(settings, 'permissions'), key)));
  const names = [
    ...keysAt(partOf(settings, 'skillOverrides')).map((each) => nameInField('skill', each)),
    ...keysAt(partOf(settings, 'enabledPlugins')).map((each) => nameInField('plugin', each)),
    ...stringAt(partOf(settings, 'agent')).map((each) => nameInField('subagent', each)),
    ...rules.flatMap(namesInRule),
  ];
  const statusLine = stringAt(partOf(partOf(settings, 'statusLine'), 'command')).flatMap(({ text, span }) =>
    pathsOfCommand(fileText, { command: { text, span: { start: span.start - 1, end: span.end + 1 } } }, 'hook'),
  );
  return { paths: [...rules.flatMap(pathsInRule), ...statusLine], names };
}

/** skillwright's own configuration or baseline, whose paths are relative to `folder`. */
export function configReferences(json: JsonFile, folder: string): JsonReferences {
  const config = wholeOf(json);
  const written = [
    ...stringsAt(partOf(config, 'ignore')),
    ...itemsOf(partOf(config, 'overrides')).flatMap((each) => stringsAt(partOf(each, 'files'))),
    ...itemsOf(partOf(config, 'suppress')).flatMap((each) => stringAt(partOf(each, 'file'))),
    ...keysAt(partOf(config, 'files')),
  ];
  return { paths: written.map((each) => pathInField(each, folder)), names: [] };
}
