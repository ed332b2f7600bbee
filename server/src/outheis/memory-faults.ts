import { linesOf, removalOf } from '../text/lines';
import { replace, spanAt } from '../text/span';
import type { Context, Report } from './lint-context';
import { memoryEntries } from './memory';
import { covers, topicOf, topicsOf } from './statements';
import { readersOf } from './stores';

export function memoryFaults({ files, outheis, source, show }: Context): Report[] {
  const skills = outheis.all.filter((each) => each.store === 'skills' && readersOf(outheis, each).length > 0);
  const covered = memoryEntries(source.text)
    .slice(0, 2000)
    .flatMap(({ text, line }): Report[] => {
      const topic = topicOf(text);
      const { file } =
        skills.find(
          (skill) => topic.size > 1 && topicsOf(files.source(skill.file)).some((known) => covers(known.topic, topic)),
        ) ?? {};
      const fixes = [{ title: 'Remove this entry', edits: [removalOf(source.text, line!)] }];
      return file
        ? [
            {
              rule: 'covered-memory',
              span: line!,
              message: `${show(file)} says this already, so the entry only costs tokens.`,
              fixes,
              related: [{ file, message: 'The skill' }],
            },
          ]
        : [];
    });
  const withoutComments = source.text.replace(/<!--[^]*?(?:-->|$)/g, (comment) => comment.replace(/[^\r\n]/g, ' '));
  const skipped = linesOf(withoutComments).flatMap((line): Report[] => {
    if (!/[\p{L}\p{N}]/u.test(line.text) || /^\s*(?:- |#)/.test(line.text)) return [];
    const marker = /^\s*(?:[*+•–]\s+|-\s*|\d+[.)]\s+)?/.exec(line.text)![0];
    const advice = marker && !marker.trim() ? 'Join it with the line above.' : 'Start it with "- ".';
    const fixes = [{ title: 'Make it an entry', edits: [replace(spanAt(line.start, marker.length), '- ')] }];
    return [
      {
        rule: 'skipped-memory-line',
        span: line,
        message: `outheis reads only lines that start with "- ", so no agent sees this one. ${advice}`,
        fixes,
      },
    ];
  });
  return [...covered, ...skipped];
}
