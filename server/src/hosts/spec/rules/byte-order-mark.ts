import { spanAt } from '../../../base/span';
import { defineRule } from '../../../lint/rule';

export const byteOrderMark = defineRule({
  id: 'wrong-encoding',
  severity: 'error',
  target: 'spec',
  why: 'In the portable format, `---` must be the first bytes of the file.',
  check({ skill: { source, text }, dialect, report }) {
    if (!source.hasBom) return;
    report(spanAt(0, Math.min(3, text.length)), {
      problem: 'The file starts with a byte order mark.',
      agent: dialect.name,
      effect: { kind: 'rejects-skill' },
      advice: 'Save it as UTF-8 without one.',
    });
  },
});
