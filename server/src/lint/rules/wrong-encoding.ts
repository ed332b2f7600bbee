import { spanAt } from '../../base/span';
import type { FrontmatterContext } from '../context';
import { defineRule } from '../rule';

export const wrongEncoding = defineRule<FrontmatterContext>({
  id: 'wrong-encoding',
  severity: 'error',
  why: 'Skills are always read as UTF-8. UTF-16, which Windows PowerShell writes, becomes garbage; Latin-1 loses its accents.',
  checksAnyFile: true,
  check({ skill: { source, text }, report }) {
    if (source.encoding.startsWith('utf-16')) {
      report(
        spanAt(0, Math.min(3, text.length)),
        'This file is saved as UTF-16 but read as UTF-8: no field is found, and the model gets garbage. Save it as UTF-8.',
      );
    } else if (source.encoding === 'legacy') {
      const at = Math.max(0, text.search(/[^\0-\x7f]/u));
      report(
        spanAt(at, Math.min(1, text.length)),
        'This file is not UTF-8, probably Latin-1 or Windows-1252, so the model gets "�" for each accented letter. Save it as UTF-8.',
      );
    }
  },
});
