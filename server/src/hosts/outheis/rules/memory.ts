import { linesOf, removalOf } from '../../../base/lines';
import { replace, spanAt } from '../../../base/span';
import { defineRule } from '../../../lint/rule';
import { memoryEntries } from '../memory';
import { covers, topicOf, topicsOf } from '../statements';
import { readersOf } from '../stores';
import type { StoreContext } from './context';

const MOST_ENTRIES = 2000;

export const coveredMemory = defineRule<StoreContext>({
  id: 'covered-memory',
  severity: 'info',
  why: 'Once an outheis skill covers a memory entry, the entry only costs tokens. outheis never removes it.',
  check({ files, outheis, source, show, report }) {
    const skills = outheis.all.filter((each) => each.store === 'skills' && readersOf(outheis, each).length > 0);
    for (const { text, line } of memoryEntries(source.text).slice(0, MOST_ENTRIES)) {
      const topic = topicOf(text);
      if (topic.size < 2) continue;
      const skill = skills.find(({ file }) => topicsOf(files.source(file)).some((known) => covers(known.topic, topic)));
      if (!skill) continue;
      report(line!, `${show(skill.file)} already says this, so the memory entry only costs tokens. Remove it.`, {
        fixes: [{ title: 'Remove this entry', edits: [removalOf(source.text, line!)] }],
        related: [{ file: skill.file, message: 'The skill' }],
      });
    }
  },
});

export const skippedMemoryLine = defineRule<StoreContext>({
  id: 'skipped-memory-line',
  severity: 'warning',
  why: 'outheis reads only memory lines that start with `- `. Other bullets, prose and wrapped lines are lost.',
  check({ source, report }) {
    const withoutComments = source.text.replace(/<!--[^]*?(?:-->|$)/g, (comment) => comment.replace(/[^\r\n]/g, ' '));
    for (const line of linesOf(withoutComments)) {
      if (!/[\p{L}\p{N}]/u.test(line.text) || /^\s*(?:- |#)/.test(line.text)) continue;
      const marker = /^\s*(?:[*+•–]\s+|-\s*|\d+[.)]\s+)?/.exec(line.text)![0];
      const advice = marker && !marker.trim() ? 'Join it with the line above.' : 'Start it with "- ".';
      report(line, `The line does not start with "- ", so outheis skips it and no agent sees it. ${advice}`, {
        fixes: [{ title: 'Make it an entry', edits: [replace(spanAt(line.start, marker.length), '- ')] }],
      });
    }
  },
});
