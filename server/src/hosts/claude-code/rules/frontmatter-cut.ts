import { lineAt, lineEndOf } from '../../../base/lines';
import { insert, replace, slice, spanAt } from '../../../base/span';
import { listOf, quotedEnd } from '../../../base/wording';
import { isCutShort } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import type { ClaudeContext } from './context';

/** The first empty line after a field, from the end of that field. */
const END_OF_FIELDS = /(?<=\S)\r?\n\r?\n/;

export const frontmatterCut = defineRule<Pick<ClaudeContext, 'skill'>>({
  id: 'frontmatter-cut',
  severity: 'error',
  target: 'claude-code',
  why:
    'Claude Code ends the frontmatter at the next `---`, even in the middle of a quoted value. The fields ' +
    'after it are silently lost.',
  check({ skill, report }) {
    const { frontmatter, text } = skill;
    if (!frontmatter) return;
    const { start } = frontmatter.close;
    const dashes = spanAt(start, /^-+/.exec(text.slice(start, start + 200))![0].length);
    if (!isCutShort(skill)) {
      if (dashes.end === frontmatter.close.end) return;
      const fixes = [{ title: 'Change to ---', safe: true, edits: [replace(dashes, '---')] }];
      return report(
        dashes,
        'The closing line has more than three dashes, and the extra ones become part of the body. Use exactly ---.',
        {
          severity: 'warning',
          fixes,
        },
      );
    }
    // The dashes of a table are far down in a body whose frontmatter was never closed.
    const isInTable = frontmatter.outcome === 'dropped' && lineAt(text, start).text.startsWith('|');
    const emptyLine = isInTable ? END_OF_FIELDS.exec(slice(text, frontmatter.yaml)) : null;
    if (emptyLine) {
      const end = frontmatter.yaml.start + emptyLine.index;
      return report(
        lineAt(text, end),
        'The frontmatter is not closed, so Claude Code reads the body as a part of it and drops all fields. Add a ' +
          'line with --- below the last field.',
        { fixes: [{ title: 'Close the frontmatter here', edits: [insert(end, `${lineEndOf(text)}---`)] }] },
      );
    }
    const [rest = ''] = text.slice(dashes.end, dashes.end + 4000).split(/^---\s*$/m, 1);
    const lost = [...rest.matchAll(/^([a-z][\w-]*):/gm)].slice(0, 5).map(([, key]) => `"${key}"`);
    let effect =
      lost.length > 0 ? `${listOf(lost)} ${lost.length > 1 ? 'are' : 'is'} lost` : 'the rest becomes body text';
    if (frontmatter.outcome === 'dropped') effect = 'what is left is invalid, so all fields are dropped';
    const before = text.slice(Math.max(lineAt(text, start).start, start - 100), start).trim();
    report(
      dashes,
      `Claude Code ends the frontmatter at this ---${before && `, after ${quotedEnd(before, 30)}`}, and ${effect}. Quoting does not help, so use a different dash.`,
      {
        fixes: [{ title: 'Replace with a long dash (—)', likely: true, edits: [replace(dashes, '—')] }],
      },
    );
  },
});
