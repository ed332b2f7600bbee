import { groupBy } from '../../base/collections';
import { spanAt } from '../../base/span';
import { quoted } from '../../base/wording';
import { targetOfLinkAsText } from '../../platform/links-as-text';
import { classify } from '../../references/classify';
import type { ResolvedPath } from '../../references/model';
import type { ReferenceContext } from '../context';
import { defineRule } from '../rule';

export const linkAsTextMessage = (name: string, target: string): string =>
  `${name} is a symbolic link that was checked out or copied as text. It contains only the path ` +
  `${quoted(target, 100)}. Restore the link, or replace it with a copy of its target.`;

export const linkAsText = defineRule<ReferenceContext>({
  id: 'link-as-text',
  severity: 'warning',
  why:
    'Git on Windows and some archive formats turn a symbolic link into a small text file that contains the ' +
    "target's path. The linked skill or file is then missing.",
  check({ document, files, report }) {
    const { text, origin, paths } = document;
    const own = text.trim().includes('\n') ? undefined : targetOfLinkAsText(files, origin.file);
    // A document that the skill needs is reported as a warning where the skill names it.
    const severity = origin.role === 'document' ? 'info' : undefined;
    if (own) report(spanAt(0, text.trimEnd().length), linkAsTextMessage('This file', own), { severity });

    // A path also ends at such a file where a linked folder should be.
    const lastFound = ({ outcome, target }: ResolvedPath): string =>
      outcome === 'missing' ? files.path.dirname(target!) : target!;
    const located = paths.filter(({ target, path }) => target && path.includes('/'));
    for (const [file, references] of groupBy(located, lastFound)) {
      const isFile = files.findIgnoringCase(files.path.dirname(file), files.path.basename(file))?.kind === 'file';
      const target = isFile && targetOfLinkAsText(files, file);
      const first = target && references.find((each) => classify(files, document, each).place !== 'sample');
      if (first) report(first, linkAsTextMessage(files.path.basename(file), target));
    }
  },
});
