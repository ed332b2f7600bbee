import type { ReadFailure } from '../../files/file-system';
import { LIMITS } from '../../text/limits';
import { spanAt } from '../../text/span';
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
  check({ skill: { source }, report }) {
    if (source.failure) report(spanAt(0, 0), MESSAGES[source.failure]);
    else if (source.encoding === 'binary')
      report(spanAt(0, 0), 'This is a binary file, so the model would get garbage. Save the skill as UTF-8 text.');
  },
});
