import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { blockAt, closest, parseBlocks } from '../../server/src/markdown/blocks';

const DOCUMENT = `# Title #

Some text
on two lines.

1. Run it:

   \`\`\`Bash title="x"
   # no heading
   \`\`\`

> Quoted

| Flag | Use |
| ---- | --- |
| -a   | All |

<!--

## Hidden
-->

    indented

[label]: docs/a.md

Underlined
----------
`;

const kindsOf = (text: string, from = 0) => parseBlocks(text, from).map(({ kind }) => kind);

describe('the blocks of a document', () => {
  it.each(['\n', '\r\n', '\r'])('have their kind, lines and parent with the line end %j', (lineEnd) => {
    const text = DOCUMENT.replaceAll('\n', lineEnd);
    const found = parseBlocks(text).map(({ kind, start, end, parent }) => {
      const lines = text.slice(start, end).split(lineEnd);
      return [kind, lines[0], lines.length, parent?.kind];
    });
    expect(found).toEqual([
      ['heading', '# Title #', 1, undefined],
      ['paragraph', 'Some text', 2, undefined],
      ['list', '1. Run it:', 5, undefined],
      ['item', '1. Run it:', 5, 'list'],
      ['paragraph', '1. Run it:', 1, 'item'],
      ['fence', '   ```Bash title="x"', 3, 'item'],
      ['quote', '> Quoted', 1, undefined],
      ['paragraph', '> Quoted', 1, 'quote'],
      ['table', '| Flag | Use |', 3, undefined],
      ['row', '| Flag | Use |', 1, 'table'],
      ['row', '| -a   | All |', 1, 'table'],
      ['comment', '<!--', 4, undefined],
      ['indented-code', '    indented', 1, undefined],
      ['definition', '[label]: docs/a.md', 1, undefined],
      ['heading', 'Underlined', 2, undefined],
    ]);
  });

  it('carry their details, and are found by offset', () => {
    const blocks = parseBlocks(DOCUMENT);
    const at = (words: string) => blockAt(blocks, DOCUMENT.indexOf(words));
    expect(at('Title')).toMatchObject({ depth: 1, title: 'Title' });
    expect(at('no heading')).toMatchObject({ info: 'Bash title="x"', language: 'bash' });
    expect(closest(at('no heading'), 'list')).toMatchObject({ isOrdered: true });
    expect(at('Flag')).toMatchObject({ isHeader: true, cells: ['Flag', 'Use'] });
    expect(at('All')).toMatchObject({ isHeader: false, cells: ['-a', 'All'] });
    expect(at('| ---- |')?.kind).toBe('table');
    expect(at('\n> Quoted')).toBeUndefined();
  });

  it('include the Markdown directly inside a tag', () => {
    const text = '<example>\n```sh\na\n\n# b\n```\n- item\n</example>\n## Next';
    expect(kindsOf(text)).toEqual(['html', 'fence', 'list', 'item', 'paragraph', 'html', 'heading']);
    expect(kindsOf('<pre>\n# a\n</pre>\n\n<https://example.com>')).toEqual(['html', 'paragraph']);
  });

  it('start after the frontmatter or a byte order mark', () => {
    expect(parseBlocks('---\na: b\n---\n# A', 13)).toMatchObject([{ kind: 'heading', start: 13, end: 16 }]);
    expect(kindsOf('\uFEFF# A')).toEqual(['heading']);
  });

  it('are sorted and lie within their parents, whatever the text', () => {
    const pieces = [
      '\n',
      '\r\n',
      '\r',
      '- ',
      '> ',
      '    ',
      '```',
      '# ',
      'a',
      '|a|\n|-|',
      '<a>',
      '<!--',
      '[a]: b',
      '\0',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { size: 'medium' }), (parts) => {
        const text = parts.join('');
        let previous = 0;
        for (const { start, end, parent = { start: 0, end: text.length } } of parseBlocks(text)) {
          expect(start).toBeGreaterThanOrEqual(Math.max(previous, parent.start));
          expect(end).toBeGreaterThanOrEqual(start);
          expect(end).toBeLessThanOrEqual(parent.end);
          previous = start;
        }
      }),
      { numRuns: 1000 },
    );
  });
});
