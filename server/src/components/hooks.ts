import type { ValuePath } from '../base/json';
import { perObject } from '../base/memo';
import type { Span } from '../base/span';
import { asList, asRecord, asString, isRecord, type Values } from '../base/values';
import type { JsonPart } from '../platform/json-file';
import type { Skill } from '../skill/skill';

/** A string in JSON or YAML, decoded, with the span of the whole value. */
export interface Located {
  readonly text: string;
  readonly span: Span;
}

/** What a hook or an MCP server runs. */
export interface Hook {
  readonly command: Located;
  /** If there are `args`, the command is started directly and not through a shell. */
  readonly args?: readonly Located[];
}

/** A hook of any type, with the fields that say when and how it runs. */
export interface Handler {
  readonly type?: Located;
  /** Its `if`. */
  readonly condition?: Located;
  readonly timeout?: { readonly seconds: number; readonly span: Span };
  readonly shell?: string;
  readonly runs?: Hook;
}

export interface HookGroup {
  readonly event: Located;
  readonly matcher?: Located;
  /** An `if` that is written beside the matcher, where it has no effect. */
  readonly condition?: Located;
  readonly handlers: readonly Handler[];
  /** The commands of the handlers. */
  readonly hooks: readonly Hook[];
}

/** An MCP server as it is written. `locate` takes paths inside the server. */
export interface Server {
  readonly name: string;
  readonly values: Values;
  readonly locate: Locator;
}

type Locator = (path: ValuePath, part?: 'key' | 'value') => Span;

const locatedAt = (value: unknown, path: ValuePath, locate: Locator): Located | undefined =>
  typeof value === 'string' ? { text: value, span: locate(path) } : undefined;

/** The command of a hook or an MCP server. */
function commandAt(value: unknown, at: ValuePath, locate: Locator): Hook[] {
  const { command, args } = asRecord(value);
  const located = locatedAt(command, [...at, 'command'], locate);
  const words = Array.isArray(args)
    ? args.flatMap((word, index) => locatedAt(word, [...at, 'args', index], locate) ?? [])
    : undefined;
  return located ? [{ command: located, args: words }] : [];
}

function handlerAt(value: unknown, at: ValuePath, locate: Locator): Handler {
  const { type, if: condition, timeout, shell } = asRecord(value);
  return {
    type: locatedAt(type, [...at, 'type'], locate),
    condition: locatedAt(condition, [...at, 'if'], locate),
    timeout: typeof timeout === 'number' ? { seconds: timeout, span: locate([...at, 'timeout']) } : undefined,
    shell: asString(shell),
    runs: commandAt(value, at, locate)[0],
  };
}

function groupsIn(events: unknown, at: ValuePath, locate: Locator): HookGroup[] {
  return Object.entries(asRecord(events)).flatMap(([event, groups]) =>
    asList(groups)
      .map(asRecord)
      .map(({ matcher, hooks, if: condition }, index): HookGroup => {
        const path = [...at, event, index];
        const handlers = asList(hooks).map((hook, place) => handlerAt(hook, [...path, 'hooks', place], locate));
        return {
          event: { text: event, span: locate([...at, event], 'key') },
          matcher: locatedAt(matcher, [...path, 'matcher'], locate),
          condition: locatedAt(condition, [...path, 'if'], locate),
          handlers,
          hooks: handlers.flatMap(({ runs }) => runs ?? []),
        };
      }),
  );
}

export const hooksOfSkill = perObject(({ values, frontmatter }: Skill): HookGroup[] =>
  frontmatter ? groupsIn(values.hooks, ['hooks'], (path, part) => frontmatter.locate(path, part)) : [],
);

export const hooksOfPart = ({ json, at, value }: JsonPart): HookGroup[] => groupsIn(value, at, json.locate);

/** Servers with their own `cwd` are left out, since their relative paths start there. */
export const serversOfPart = ({ json, at, value }: JsonPart): Hook[] =>
  Object.entries(asRecord(value)).flatMap(([name, server]) =>
    'cwd' in asRecord(server) ? [] : commandAt(server, [...at, name], json.locate),
  );

/** The servers in a map from names to servers. Other values, such as a `$schema` or a comment, are left out. */
export const serversAt = (servers: unknown, at: ValuePath, locate: Locator): Server[] =>
  Object.entries(asRecord(servers)).flatMap(([name, values]) =>
    isRecord(values) ? [{ name, values, locate: (path, part) => locate([...at, name, ...path], part) }] : [],
  );
