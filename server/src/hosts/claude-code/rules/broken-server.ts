import type { Fix } from '../../../base/finding';
import { lineAt, lineEndOf } from '../../../base/lines';
import { describeViolation, violations } from '../../../base/schemas/validate';
import { mcpServer } from '../../../base/schemas/validators.generated.mjs';
import { insert } from '../../../base/span';
import { quoted } from '../../../base/wording';
import type { Server } from '../../../components/hooks';
import { defineRule } from '../../../lint/rule';
import { changeTo } from './broken-plugin';
import type { ServerContext } from './context';

function typeFor(url: string): string {
  if (/^wss?:/.test(url)) return 'ws';
  return /\/sse\/?(?:\?|$)/.test(url) ? 'sse' : 'http';
}

/** Adds a type in front of the `url`, in the style of the JSON or YAML around it. */
function addType(text: string, { locate }: Server, type: string): Fix {
  const { start } = locate(['url'], 'key');
  const before = text.slice(lineAt(text, start).start, start);
  const startsLine = !before.trim();
  const field = text[start] === '"' ? `"type": "${type}",` : `type: ${type}${startsLine ? '' : ','}`;
  const edit = insert(start, field + (startsLine ? lineEndOf(text) + before : ' '));
  return { title: `Add the type "${type}"`, likely: true, edits: [edit] };
}

export const brokenServer = defineRule<ServerContext>({
  id: 'broken-server',
  severity: 'warning',
  target: 'claude-code',
  why: 'Claude Code skips an MCP server unless it has either a `command`, or a `type` and a `url`.',
  check({ servers, allServers = [], text, report }) {
    for (const server of servers) {
      const { name, values, locate } = server;
      const [violation] = violations(mcpServer, values);
      if (!violation) continue;
      // A plugin may keep this file for another agent, and define the server for Claude Code in a second one.
      const isDefinedElsewhere = allServers.some(
        (other) => other.name === name && violations(mcpServer, other.values).length === 0,
      );
      if (isDefinedElsewhere) continue;
      const skipped = `Claude Code skips the server ${quoted(name)}`;
      const { url } = values;
      const type = typeof url === 'string' ? typeFor(url) : undefined;
      if (type && values.command === undefined && values.type === undefined) {
        const fixes = [addType(text, server, type)];
        report(locate(['url'], 'key'), `${skipped}, which has a "url" but no "type". Add the type "${type}".`, {
          fixes,
        });
        continue;
      }
      const span = locate(violation.path);
      const fixes = violation.path[0] === 'type' ? changeTo(span, type ?? 'stdio') : undefined;
      report(span, `${skipped}. ${describeViolation(violation)}`, { fixes });
    }
  },
});
