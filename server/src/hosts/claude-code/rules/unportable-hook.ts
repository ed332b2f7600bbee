import { bashSyntaxIn, bashSyntaxInCall } from '../../../base/bash-syntax';
import { type Edit, replace } from '../../../base/span';
import { quoted, sameProblemIn } from '../../../base/wording';
import type { Hook } from '../../../components/hooks';
import { defineRule } from '../../../lint/rule';
import type { HookContext } from './context';

/** dash reads the `&` of `&>` as "run in the background", which this asks for anyway. */
const SILENT_IN_BACKGROUND = /&> *\/dev\/null *&\s*$/;

/** A hook with `args` is started without a shell, unless it names one itself. */
const bashSyntaxOf = ({ command, args }: Hook): string | undefined =>
  args
    ? bashSyntaxInCall([command, ...args].map(({ text }) => text))
    : bashSyntaxIn(command.text.replace(SILENT_IN_BACKGROUND, ''));

function withBash({ command: { text, span }, args }: Hook): Edit {
  const startsShell = /^\S*\bsh(?= -c |$)/;
  const wrapped = `bash -c '${text.replaceAll("'", String.raw`'\''`)}'`;
  return replace(span, JSON.stringify(args || startsShell.test(text) ? text.replace(startsShell, 'bash') : wrapped));
}

/** On macOS, `/bin/sh` accepts most Bash syntax, so the author may never see the hook fail. */
export const unportableHook = defineRule<HookContext>({
  id: 'unportable-hook',
  severity: 'warning',
  target: 'claude-code',
  why:
    'A hook\'s command runs in `/bin/sh`, even with `"shell": "bash"`. On Debian and Ubuntu that is dash, which does ' +
    'not support `[[`, `<<<`, `&>`, `source` or arrays.',
  check({ hookGroups, report }) {
    const needingBash = hookGroups
      .flatMap(({ handlers }) => handlers)
      .flatMap(({ runs, shell }) => (runs && shell !== 'powershell' && bashSyntaxOf(runs) ? [runs] : []));
    const [first] = needingBash;
    if (!first) return;
    report(
      first.command.span,
      `${quoted(bashSyntaxOf(first)!)} needs Bash, but hooks run under /bin/sh, so this one breaks on Debian and Ubuntu. Run it with bash -c.${sameProblemIn(needingBash, 'hook')}`,
      { fixes: [{ title: 'Run it with Bash', likely: true, edits: needingBash.map(withBash) }] },
    );
  },
});
