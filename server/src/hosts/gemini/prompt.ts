import { byLocale } from '../../base/collections';
import type { MarkedText } from '../../catalog/invocation';
import type { Entry } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import type { FolderEntry } from '../../platform/file-system';
import { childOf } from '../../platform/paths';
import { wrapped } from '../common/plain-agent/prompt';

const MOST_ITEMS = 200;
const CLOSED_FOLDERS = ['node_modules', '.git', 'dist', '__pycache__'];
const HAS_MORE = ` Folders or files indicated with ... contain more items not shown, were ignored, or the display limit (${MOST_ITEMS} items) was reached.`;

/** A folder as a drawn tree: its files, then its folders. */
function treeLines(files: FileStore, folder: string, indent = ''): string[] {
  const isFolder = ({ kind, isLink }: FolderEntry): boolean => kind === 'folder' && !isLink;
  const items = files
    .list(folder)
    .toSorted((a, b) => Number(isFolder(a)) - Number(isFolder(b)) || byLocale(a.name, b.name));
  return items.flatMap((item, index) => {
    const isLast = index === items.length - 1;
    const line = `${indent}${isLast ? '└' : '├'}───${item.name}`;
    if (!isFolder(item)) return line;
    if (CLOSED_FOLDERS.includes(item.name)) return `${line}/...`;
    return [
      `${line}/`,
      ...treeLines(files, childOf(files.path, folder, item.name), indent + (isLast ? '    ' : '│   ')),
    ];
  });
}

export function geminiPrompt(files: FileStore, { command, file, skill }: Entry): MarkedText {
  const folder = files.path.dirname(file);
  const lines = treeLines(files, folder);
  const hasMore = lines.length > MOST_ITEMS || lines.some((line) => line.endsWith('/...'));
  const after = [
    '',
    '  </instructions>',
    '',
    '  <available_resources>',
    `    Showing up to ${MOST_ITEMS} items (files + folders).${hasMore ? HAS_MORE : ''}`,
    '',
    folder + files.path.sep,
    ...lines.slice(0, MOST_ITEMS),
    '  </available_resources>',
    '</activated_skill>',
  ];
  return wrapped(
    'Gemini CLI',
    `<activated_skill name="${command}">\n  <instructions>\n    `,
    skill.body.trim(),
    after.join('\n'),
  );
}
