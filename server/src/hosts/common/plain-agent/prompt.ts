import { spanAt } from '../../../base/span';
import type { MarkedText } from '../../../catalog/invocation';
import type { PreviewMark } from '../../../protocol/preview';

/** A skill's text between what the agent puts around it. */
export function wrapped(agent: string, before: string, text: string, after: string): MarkedText {
  const added = (start: number, length: number): PreviewMark => ({
    ...spanAt(start, length),
    kind: 'added',
    note: `Added by ${agent}`,
  });
  return {
    text: before + text + after,
    marks: [added(0, before.length), added(before.length + text.length, after.length)],
  };
}
