import type { ValuePath } from '../base/json';
import { perObject } from '../base/memo';
import type { Span } from '../base/span';
import { asList, asRecord } from '../base/values';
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

export interface HookGroup {
  readonly event: Located;
  readonly matcher?: Located;
  readonly hooks: readonly Hook[];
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

function groupsIn(events: unknown, at: ValuePath, locate: Locator): HookGroup[] {
  return Object.entries(asRecord(events)).flatMap(([event, groups]) =>
    asList(groups)
      .map(asRecord)
      .map(({ matcher, hooks }, index): HookGroup => {
        const path = [...at, event, index];
        return {
          event: { text: event, span: locate([...at, event], 'key') },
          matcher: locatedAt(matcher, [...path, 'matcher'], locate),
          hooks: asList(hooks).flatMap((hook, place) => commandAt(hook, [...path, 'hooks', place], locate)),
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
