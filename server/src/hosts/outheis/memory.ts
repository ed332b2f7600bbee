import { type Line, linesOf } from '../../base/lines';
import { asList, asRecord, asString } from '../../base/values';
import type { FileStore } from '../../platform/file-store';
import { readJsonFile } from '../../platform/json-file';

export const MEMORY_TYPES = ['user', 'feedback', 'context'] as const;

export interface MemoryEntry {
  readonly text: string;
  readonly source: string;
  /** A day such as 2026-03-02, or a full time in the older JSON form. */
  readonly date?: string;
  /** Absent for an entry of the older JSON form. */
  readonly line?: Line;
}

const DATE_COMMENT = /<!--\s*(\d{4}-\d\d-\d\d)(?:\s+source:(\w+))?\s*-->/;

/** An entry is a line that starts with `- `. Its date comment, and all after that, is cut off. */
export function memoryEntries(text: string): MemoryEntry[] {
  return linesOf(text).flatMap((line) => {
    const trimmed = line.text.trim();
    const comment = DATE_COMMENT.exec(trimmed);
    const content = trimmed.startsWith('- ') && trimmed.slice(2, comment?.index).trim();
    return content ? [{ text: content, source: comment?.[2] ?? 'agent', date: comment?.[1], line }] : [];
  });
}

/** The older JSON file counts only where there is no Markdown file. */
export function memoryOf(files: FileStore, humanDir: string, type: string): MemoryEntry[] {
  const file = files.path.join(humanDir, 'memory', type);
  const source = files.source(`${file}.md`);
  if (source.failure !== 'missing') return memoryEntries(source.text);
  const entries = asList(readJsonFile(files, `${file}.json`)?.values.entries).map(asRecord);
  return entries
    .map(({ content, source: from, created_at: date }) => ({
      text: asString(content) ?? '',
      source: asString(from) ?? 'agent',
      date: asString(date),
    }))
    .filter(({ text }) => text);
}
