import { spanAt } from '../../base/span';
import type { FrontmatterContext } from '../context';
import { defineRule } from '../rule';

export const wrongEncoding = defineRule<FrontmatterContext>({
  id: 'wrong-encoding',
  severity: 'error',
  why:
    'Agents always read skills as UTF-8. A file in UTF-16, which Windows PowerShell writes, becomes ' +
    'unreadable, and a file in Latin-1 loses its accented letters.',
  checksAnyFile: true,
  check({ skill: { source, text }, report }) {
    if (source.encoding.startsWith('utf-16')) {
      report(
        spanAt(0, Math.min(3, text.length)),
        'The file is saved as UTF-16, but agents read it as UTF-8. They find no fields, and the model gets ' +
          'unreadable text. Save it as UTF-8.',
      );
    } else if (source.encoding === 'legacy') {
      const at = Math.max(0, text.search(/[^\0-\x7f]/u));
      report(
        spanAt(at, Math.min(1, text.length)),
        'The file is not UTF-8, so the model gets "�" for each accented letter. It is probably Latin-1 or ' +
          'Windows-1252. Save it as UTF-8.',
      );
    }
  },
});
