import { parse, type ParseError } from 'jsonc-parser';
import { spanAt } from '../../../base/span';
import { asRecord, type Values } from '../../../base/values';
import type { FileStore } from '../../../platform/file-store';
import type { PlainSettings } from './model';

export interface SettingsFile {
  readonly file: string;
  readonly values: Values;
  readonly broken: PlainSettings['broken'];
}

/** Reads JSON in which comments are allowed. A missing or invalid file gives no values. */
export function readJsonSettings(files: FileStore, file: string, allowTrailingComma: boolean): SettingsFile {
  const { text } = files.source(file);
  const errors: ParseError[] = [];
  const values = asRecord(parse(text, errors, { allowTrailingComma, allowEmptyContent: true }));
  if (!errors[0]) return { file, values, broken: [] };
  const message = 'The file is not valid JSON, so its skill settings have no effect.';
  return { file, values: {}, broken: [{ file, span: spanAt(errors[0].offset, errors[0].length), message }] };
}
