import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors';
import { LIMITS } from '../base/limits';
import { isInside } from './paths';

export interface FolderFile {
  /** Relative, with `/`. */
  readonly name: string;
  readonly content: Buffer;
  readonly executable: boolean;
  readonly modified: number;
}

type NewFile = Omit<FolderFile, 'modified'>;

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Folders that link to each other have more paths than anybody could read. */
const MOST_NESTED_LINKS = 200;

/** All files of a folder. Links are followed while they stay inside it; one that leaves it is an error. */
export function readFolder(folder: string, skip: (name: string) => boolean = () => false): FolderFile[] {
  const root = fs.realpathSync(folder);
  let nestedLinks = 0;
  const read = (below: string, chain: readonly string[]): FolderFile[] =>
    fs
      .readdirSync(path.join(root, below))
      .sort()
      .flatMap((entry) => {
        const name = below ? `${below}/${entry}` : entry;
        if (skip(name)) return [];
        const file = path.join(root, name);
        const target = fs.existsSync(file) ? fs.realpathSync(file) : undefined;
        if (!target || !isInside(path, root, target))
          throw new UserError(
            `${path.join(folder, name)} is a link to something outside its folder. Replace it with a copy.`,
          );
        const stats = fs.statSync(target);
        if (stats.isDirectory()) {
          if (chain.includes(target) || chain.length > LIMITS.folderDepth) return [];
          const parent = chain.at(-1)!;
          const isNestedLink = parent !== path.join(root, below) && target !== path.join(parent, entry);
          if (isNestedLink && ++nestedLinks > MOST_NESTED_LINKS)
            throw new UserError(
              `The folders of ${folder} link to each other in too many ways, such as ${name}. Remove the links that form a cycle.`,
            );
          return read(name, [...chain, target]);
        }
        if (stats.size > LIMITS.copiedFileBytes)
          throw new UserError(
            `${file} is larger than ${LIMITS.copiedFileBytes / 2 ** 20} MiB, which is too large for a skill.`,
          );
        return stats.isFile()
          ? [
              {
                name,
                content: fs.readFileSync(target),
                executable: (stats.mode & 0o100) !== 0,
                modified: stats.mtimeMs,
              },
            ]
          : [];
      });
  return read('', [root]);
}

export function writeFiles(folder: string, files: readonly NewFile[]): void {
  fs.mkdirSync(folder, { recursive: true });
  for (const { name, content, executable } of files) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content, { mode: executable ? 0o755 : 0o644 });
  }
}

/** The same for two files that differ only in their line ends. */
export const contentHash = ({ content }: Pick<FolderFile, 'content'>): string =>
  sha256(content.includes(0) ? content : Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));

export const folderHash = (files: readonly NewFile[]): string =>
  sha256(files.map((file) => `${file.name} ${contentHash(file)}`).join('\n')).slice(0, 12);
