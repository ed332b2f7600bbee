import { LIMITS } from '../../base/limits';
import { spanAt } from '../../base/span';
import type { UnreadFolder } from '../../components/scan';
import type { ReadFailure } from '../../platform/file-system';
import { defineRule } from '../rule';

const MESSAGES: Record<ReadFailure, string> = {
  missing: 'This file is gone, or is a link that leads nowhere, so no skill loads from it.',
  unreadable: 'This file cannot be read, so no skill loads from it. Check its permissions.',
  'not-a-file': 'This is a pipe, a device or a broken link, not a file, so no skill loads from it.',
  'too-large': `This file is larger than ${LIMITS.fileBytes / 2 ** 20} MiB and was not checked. No model could load it; move the bulk to references/.`,
};

export const unreadableFile = defineRule({
  id: 'unreadable-file',
  severity: 'error',
  why: 'A file that cannot be read, is not text or is beyond the size limit cannot be checked, and is of no use as a skill.',
  checksAnyFile: true,
  check({ skill: { source }, report }) {
    if (source.failure) report(spanAt(0, 0), MESSAGES[source.failure]);
    else if (source.encoding === 'binary')
      report(spanAt(0, 0), 'This is a binary file, so the model would get garbage. Save the skill as UTF-8 text.');
  },
});

export const unreadableFolder = defineRule<Pick<UnreadFolder, 'cause'>>({
  ...unreadableFile,
  check({ cause, report }) {
    const reason =
      cause === 'too-deep'
        ? `it lies more than ${LIMITS.folderDepth} folders deep`
        : 'it cannot be read; check its permissions';
    report(spanAt(0, 0), `No skill in this folder was checked: ${reason}.`, { severity: 'warning' });
  },
});
