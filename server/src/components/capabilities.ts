// What a file lets an agent do, or makes it run. Vendors use the same few keys in frontmatter, settings and manifests,
// so one reader serves them all. It reports what is written, even where some agent would ignore it.
import type { AnyNode } from 'acorn';
import type { ValuePath } from '../base/json';
import { acorn } from '../base/libraries';
import { maskJson } from '../base/secrets';
import { asList, asRecord, asString, asStrings, isRecord, type Values } from '../base/values';
import { toolRules } from '../skill/field-values';

export interface Capability {
  readonly kind: 'grant' | 'restriction' | 'hook' | 'injected-command' | 'server' | 'program' | 'plugin' | 'setting';
  /** The field, the hook's event or the server's name. */
  readonly name: string;
  /** As it is written, so it can hold secrets. `describeValue` gives the text to show. */
  readonly value: unknown;
  /** It is one of a list of rules, so another value under the same name is no edit of this one. */
  readonly isRule?: boolean;
  readonly offset: () => number;
}

/** A value in a file of any format. */
interface Declared {
  readonly value: unknown;
  readonly at: ValuePath;
  readonly offsetOf: (path: ValuePath) => number;
}

const DEEPEST = 50;

/** A copy that is safe to walk. YAML can refer to itself, and JSON can be nested more deeply than the stack allows. */
function plainCopy(value: unknown, parents: readonly unknown[] = []): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Date) return value.toJSON();
  if (parents.includes(value) || parents.length > DEEPEST) return '…';
  const copy = (item: unknown): unknown => plainCopy(item, [...parents, value]);
  return Array.isArray(value)
    ? value.map(copy)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)]));
}

/** The whole content of a file, or of its frontmatter. */
export const declaredIn = (value: unknown, offsetOf: Declared['offsetOf']): Declared => ({
  value: plainCopy(value),
  at: [],
  offsetOf,
});

type Reader = (declared: Declared) => Capability[];

const childOf = ({ value, at, offsetOf }: Declared, key: string | number): Declared => ({
  value: typeof key === 'number' ? asList(value)[key] : asRecord(value)[key],
  at: [...at, key],
  offsetOf,
});

/** The items of a list, or else the value itself. */
const itemsIn = (declared: Declared): Declared[] =>
  Array.isArray(declared.value) ? declared.value.map((_, index) => childOf(declared, index)) : [declared];

const fieldsIn = (declared: Declared): [string, Declared][] =>
  Object.keys(asRecord(declared.value)).map((key) => [key, childOf(declared, key)]);

const nameOf = ({ at }: Declared): string => at.filter((key) => typeof key === 'string').join('.');

const capabilityAt = (kind: Capability['kind'], declared: Declared, name = nameOf(declared)): Capability => ({
  kind,
  name,
  value: declared.value,
  offset: () => declared.offsetOf(declared.at),
});

const single =
  (kind: Capability['kind']): Reader =>
  (declared) => [capabilityAt(kind, declared)];

const eachField =
  (reader: Reader): Reader =>
  (declared) =>
    isRecord(declared.value) ? fieldsIn(declared).flatMap(([, field]) => reader(field)) : reader(declared);

const eachItem =
  (kind: Capability['kind']): Reader =>
  (declared) =>
    itemsIn(declared).map((item) => ({ ...capabilityAt(kind, item), isRule: true }));

/** Tools are written as a list, or as one text with commas or spaces. */
const tools =
  (kind: Capability['kind']): Reader =>
  (declared) =>
    itemsIn(declared).flatMap((item) =>
      (typeof item.value === 'string' ? toolRules(item.value) : [item.value]).map((value) => ({
        ...capabilityAt(kind, item),
        value,
        isRule: true,
      })),
    );

function permissions(declared: Declared): Capability[] {
  const isRestriction = /\.(?:deny|ask|exclude|disable\w+)$/.test(nameOf(declared));
  const kind = isRestriction || declared.value === 'deny' || declared.value === 'ask' ? 'restriction' : 'grant';
  if (isRecord(declared.value)) return eachField(permissions)(declared);
  return Array.isArray(declared.value) ? eachItem(kind)(declared) : [capabilityAt(kind, declared)];
}

/** An event lists groups of handlers with a matcher, or in some agents the handlers themselves. */
const hooks: Reader = (declared) =>
  itemsIn(declared)
    .flatMap(fieldsIn)
    .flatMap(([event, groups]) => {
      if (event === 'hooks' && isRecord(groups.value)) return hooks(groups);
      return itemsIn(groups)
        .filter(({ value }) => isRecord(value))
        .flatMap((group) => {
          const { matcher, hooks: nested } = asRecord(group.value);
          const name = asString(matcher) ? `${event} (${asString(matcher)})` : event;
          return (nested ? itemsIn(childOf(group, 'hooks')) : [group]).map((each) => capabilityAt('hook', each, name));
        });
    });

/** A map from names to servers. A subagent has a list of such maps, and of the names of servers defined elsewhere. */
const servers: Reader = (declared) =>
  itemsIn(declared).flatMap((item) => {
    if (typeof item.value === 'string') return isFileName(item.value) ? [] : eachItem('server')(item);
    return fieldsIn(item).flatMap(([name, server]) =>
      isRecord(server.value) ? capabilityAt('server', server, name) : [],
    );
  });

const monitors: Reader = (declared) =>
  itemsIn(declared)
    .filter(({ value }) => isRecord(value))
    .map((item) => capabilityAt('program', item, `monitor ${asString(asRecord(item.value).name) ?? ''}`.trim()));

/** A marketplace entry declares what a manifest can. One whose source is elsewhere brings code that no diff shows. */
const marketplaceEntries: Reader = (declared) =>
  itemsIn(declared).flatMap((entry) => {
    const { name, source } = asRecord(entry.value);
    const isRemote = isRecord(source) && source.source !== 'local';
    const plugin = asString(name) ?? '';
    const own = capabilitiesIn({ ...entry, at: [], offsetOf: (path) => entry.offsetOf([...entry.at, ...path]) });
    return [
      ...(isRemote ? [capabilityAt('plugin', childOf(entry, 'source'), plugin)] : []),
      ...own.map((each) => ({ ...each, name: `${plugin}: ${each.name}` })),
    ];
  });

/** A manifest can hold whole commands. */
const inlineCommands: Reader = (declared) => fieldsIn(declared).flatMap(([, command]) => capabilitiesIn(command));

const READERS: readonly (readonly [keys: string, reader: Reader])[] = [
  ['allowed-tools allowedTools', tools('grant')],
  ['disallowed-tools disallowedTools excludeTools', tools('restriction')],
  ['tools', (declared) => (isRecord(declared.value) ? permissions(declared) : tools('grant')(declared))],
  ['permissions permission sandbox sandbox_workspace_write', permissions],
  ['permissionMode memory approval_policy sandbox_mode enableAllProjectMcpServers', single('grant')],
  ['enabledMcpjsonServers', eachItem('grant')],
  ['disabledMcpjsonServers', eachItem('restriction')],
  ['disableAllHooks disableSkillShellExecution', single('setting')],
  ['hooks', hooks],
  ['mcpServers mcp_servers mcp-servers mcp servers lspServers lsp', servers],
  ['monitors', monitors],
  ['statusLine subagentStatusLine fileSuggestion notify', single('program')],
  ['apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper', single('program')],
  ['enabledPlugins extraKnownMarketplaces', eachField(single('plugin'))],
  ['dependencies plugin', eachItem('plugin')],
  ['plugins', marketplaceEntries],
  ['commands', inlineCommands],
  ['settings experimental', (declared) => capabilitiesIn(declared)],
  ['env skillOverrides', eachField(single('setting'))],
  ['model effort context agent agentType background isolation paths shell skills initialPrompt', single('setting')],
];

const READER_OF_KEY = new Map(READERS.flatMap(([keys, reader]) => keys.split(' ').map((key) => [key, reader])));

export const isFileName = (text: string): boolean => /\.jsonc?$/.test(text);

/** The capabilities in a map of fields, without those under the `skipped` keys. */
export const capabilitiesIn = (declared: Declared, skipped: readonly string[] = []): Capability[] =>
  fieldsIn(declared).flatMap(([key, field]) =>
    field.value === null || skipped.includes(key) ? [] : (READER_OF_KEY.get(key)?.(field) ?? []),
  );

/** The capabilities in a value that would be written under `key` in a manifest. */
export const capabilitiesAs = (key: string, declared: Declared): Capability[] => READER_OF_KEY.get(key)!(declared);

const WORKFLOW_OPTIONS: ReadonlyMap<string, Capability['kind']> = new Map([
  ...['tools', 'allowedTools', 'allowed-tools', 'permissionMode'].map((key) => [key, 'grant'] as const),
  ['disallowedTools', 'restriction'],
  ['hooks', 'hook'],
  ['mcpServers', 'server'],
  ['agentType', 'setting'],
  ['isolation', 'setting'],
]);

function* nodesIn(value: unknown): Generator<AnyNode> {
  if (typeof value !== 'object' || value === null) return;
  if ('type' in value) yield value as AnyNode;
  for (const child of Object.values(value)) yield* nodesIn(child);
}

/** The options with which a workflow starts subagents, as source text. The script is parsed, and never run. */
export function capabilitiesOfWorkflow(text: string): Capability[] {
  let nodes: AnyNode[];
  try {
    const options = { ecmaVersion: 'latest', sourceType: 'module', allowReturnOutsideFunction: true } as const;
    nodes = [...nodesIn(acorn().parse(text, options))];
  } catch {
    return []; // a script that cannot be parsed starts nothing
  }
  return nodes.flatMap((node) => {
    if (node.type !== 'Property') return [];
    const name = text.slice(node.key.start, node.key.end).replace(/["']/g, '');
    const kind = WORKFLOW_OPTIONS.get(name);
    const value = text.slice(node.value.start, node.value.end).replaceAll('\r\n', '\n');
    return kind ? { kind, name, value, offset: () => node.start } : [];
  });
}

/** JSON in which the order of the keys makes no difference. */
export const canonicalJson = (value: unknown): string =>
  JSON.stringify(plainCopy(value), (_, item: unknown) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );

/** The fields that say what a hook or a server runs or contacts. */
const MAIN_FIELDS = ['command', 'bash', 'url', 'httpUrl', 'prompt'];

function describeFields(values: Values): string {
  const main = MAIN_FIELDS.find((key) => typeof values[key] === 'string');
  if (!main) return canonicalJson(values);
  const hasWords = asStrings(values.args).length === asList(values.args).length && Array.isArray(values.args);
  const words = hasWords
    ? asStrings(values.args).map((word) => (/^\S+$/.test(word) ? word : JSON.stringify(word)))
    : [];
  const isShown = (key: string): boolean =>
    key === main || key === 'matcher' || (key === 'args' && hasWords) || (key === 'type' && values.type === 'command');
  const others = Object.keys(values)
    .filter((key) => !isShown(key))
    .sort()
    .map((key) => `${key}: ${canonicalJson(values[key])}`);
  return [values[main] as string, ...words, ...(others.length > 0 ? [`(${others.join(', ')})`] : [])].join(' ');
}

/** The whole value as text, with its secrets masked. */
export function describeValue({ name, value }: Pick<Capability, 'name' | 'value'>): string {
  // The name of a setting, such as `env.API_TOKEN`, can be the only sign that its value is a secret.
  const key = /^env\.(.+)/.exec(name)?.[1] ?? '';
  const [masked] = Object.values(maskJson({ [key]: value }));
  if (typeof masked === 'string') return masked;
  return isRecord(masked) ? describeFields(masked) : canonicalJson(masked);
}
