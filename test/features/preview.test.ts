import { describe, expect, it } from 'vitest';
import { invocationPreview } from '../../server/src/features/preview/invocation';
import { at, viewOf, skillText } from '../support/memory';

describe('the preview of an invocation', () => {
  it('marks substitutions, and notes attachments, the subagent and the cut', () => {
    const body = `$0 in \${CLAUDE_PROJECT_DIR} !\`pwd\` @notes.txt \`@other.txt\`\n${'word '.repeat(6000)}`;
    const view = viewOf({
      [at('a')]: skillText('context: fork\nallowed-tools: Read', body),
      '/p/notes.txt': '',
      '/p/other.txt': '',
    });
    const { text, marks, notes, cutAt } = invocationPreview(view, view.entryOf(at('a')), 'one');
    expect(marks.slice(1).map(({ kind, start, end }) => [kind, text.slice(start, end)])).toEqual([
      ['argument', 'one'],
      ['variable', '/p'],
      ['command', '!`pwd`'],
    ]);
    expect(notes.map((note) => note.text)).toEqual([
      expect.stringContaining('subagent'),
      'Pre-approved: Read',
      'Attaches notes.txt',
    ]);
    expect(cutAt).toBeGreaterThan(20_000);
  });
});
