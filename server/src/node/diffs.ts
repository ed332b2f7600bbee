import path from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { unique } from '../text/values';
import { contentHash, type NewFile } from './folders';

/** A unified diff of two folders, or of two files, that ignores line ends. */
export function diffOf(place: string, before: readonly NewFile[], after: readonly NewFile[]): string {
  const names = unique([...before, ...after].map(({ name }) => name)).sort();
  const patches = names.map((name) => {
    const [old, now] = [before, after].map((files) => files.find((file) => file.name === name));
    const label = path.join(place, name);
    if (old && now && contentHash(old) === contentHash(now)) return '';
    const [a, b] = [old, now].map((file) => file?.content.toString().replaceAll('\r\n', '\n') ?? '') as [
      string,
      string,
    ];
    const isText = !a.includes('\0') && !b.includes('\0') && a !== b;
    const patch =
      isText &&
      createTwoFilesPatch(old ? label : '/dev/null', now ? label : '/dev/null', a, b, undefined, undefined, {
        context: 2,
        timeout: 1000,
      });
    return patch
      ? patch.replace(/^(?:Index: .*\n)?=+\n/, '')
      : `${!now ? 'Removed' : old ? 'Changed' : 'New'}: ${label}\n`;
  });
  return patches.join('');
}
