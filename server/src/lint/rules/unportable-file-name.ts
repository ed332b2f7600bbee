import { groupBy } from '../../base/collections';
import { listOf, quoted } from '../../base/wording';
import { GENERATED_FOLDERS } from '../../platform/private-files';
import { identitySpan } from '../spans';
import { defineRule } from '../rule';

const FORBIDDEN = /[<>:"|?*\\]|[. ]$/;
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

export const unportableFileName = defineRule({
  id: 'unportable-file-name',
  severity: 'warning',
  why:
    'Windows does not allow a file name that contains one of `<>:"|?*\\`, ends in a dot or a space, or is a device ' +
    'name such as `nul`. Git then fails to check out the repository there.',
  check({ skill, entry: { baseDir }, publication, files, report }) {
    if (!publication || !baseDir) return;
    const below = files.filesBelow(baseDir, (name) => GENERATED_FOLDERS.has(name));
    const impossible = [files.path.basename(baseDir), ...below].find((file) =>
      file.split('/').some((name) => FORBIDDEN.test(name) || DEVICE.test(name)),
    );
    if (impossible)
      report(
        identitySpan(skill),
        `Windows does not allow the file name ${quoted(impossible, 100)}, so installing fails there. Rename the file.`,
      );

    const sameIgnoringCase = [...groupBy(below, (file) => file.toLowerCase()).values()].find(
      (group) => group.length > 1,
    );
    if (sameIgnoringCase)
      report(
        identitySpan(skill),
        `${listOf(sameIgnoringCase)} differ only in letter case, so all but one are lost on Windows and macOS. ` +
          'Give them different names.',
      );
  },
});
