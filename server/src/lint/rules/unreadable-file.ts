import { LIMITS } from '../../base/limits';
import { spanAt } from '../../base/span';
import { countOf } from '../../base/wording';
import type { UnreadFolder } from '../../components/scan';
import type { ReadFailure } from '../../platform/file-system';
import { defineRule } from '../rule';

const MESSAGES: Record<ReadFailure, string> = {
  missing:
    'The file is missing or is a broken link, so the skill does not load. Restore the file, or correct the link.',
  unreadable: 'The file cannot be read, so the skill does not load. Check its permissions.',
  'not-a-file':
    'The path is a pipe, a device or a broken link, so the skill does not load. Replace it with a regular file.',
  'too-large':
    `The file is larger than ${LIMITS.fileBytes / 2 ** 20} MiB, so it was not checked. No model could load ` +
    'it. Move most of its text to references/.',
};

export const unreadableFile = defineRule({
  id: 'unreadable-file',
  severity: 'error',
  why:
    'A skill file that cannot be read, is not text or exceeds the size limit cannot be checked, and does not ' +
    'work as a skill.',
  checksAnyFile: true,
  check({ skill: { source }, report }) {
    if (source.failure) report(spanAt(0, 0), MESSAGES[source.failure]);
    else if (source.encoding === 'binary')
      report(spanAt(0, 0), 'The file is binary, so the model would get unreadable data. Save the skill as UTF-8 text.');
  },
});

export const unreadableFolder = defineRule<Pick<UnreadFolder, 'cause'>>({
  ...unreadableFile,
  check({ cause, report }) {
    const reason =
      cause === 'too-deep'
        ? `it is more than ${LIMITS.folderDepth} folders deep`
        : 'it cannot be read. Check its permissions';
    report(spanAt(0, 0), `No skill in this folder was checked: ${reason}.`, { severity: 'warning' });
  },
});

export const unfinishedSearch = defineRule<object>({
  ...unreadableFile,
  check({ report }) {
    report(
      spanAt(0, 0),
      `The search for skills stopped after ${countOf(LIMITS.searchedFolders, 'folder')}, so skills in this folder may be ` +
        'missing from the results. Move large folders, such as dependencies, out of it.',
      { severity: 'warning' },
    );
  },
});
