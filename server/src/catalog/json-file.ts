import type { FileStore } from '../files/file-store';
import { decodeAsSaved, type Source } from '../files/source';
import type { Finding } from '../text/finding';
import { type JsonError, type JsonResult, locateInJson, parseJson, type ValuePath } from '../text/json';
import { LIMITS } from '../text/limits';
import { spanAt } from '../text/span';
import { asRecord, perObject, type Values } from '../text/values';

export interface JsonFile {
  readonly file: string;
  readonly value: unknown;
  /** Empty unless the file holds an object. */
  readonly values: Values;
  readonly error?: JsonError;
  /** For a file with an `error`: what follows from it, and then its cause. */
  errorFinding(rule: string, effect: string): Finding;
  findingAt(rule: string, path: ValuePath, message: string, part?: 'key' | 'value'): Finding;
}

const parseSource = perObject((source: Source): JsonResult => {
  const failed = (reason: string): JsonResult => ({ error: { span: spanAt(0, 0), reason } });
  if (source.failure) return failed(source.failure === 'too-large' ? 'it is too large' : 'it cannot be read');
  return source.encoding.startsWith('utf-16') ? failed('it is saved as UTF-16, not as UTF-8') : parseJson(source.text);
});

interface ReadOptions {
  readonly acceptsUtf16?: boolean;
  readonly maxBytes?: number;
}

/** Undefined when there is no such file. */
export function readJsonFile(files: FileStore, file: string, options: ReadOptions = {}): JsonFile | undefined {
  const source = files.source(file, options.maxBytes);
  if (source.failure === 'missing') return undefined;
  const bytes = options.acceptsUtf16 && source.encoding.startsWith('utf-16') && files.disk.read(file, LIMITS.fileBytes);
  const { value, error } = bytes instanceof Uint8Array ? parseJson(decodeAsSaved(bytes)) : parseSource(source);
  return {
    file,
    value,
    values: asRecord(value),
    error,
    errorFinding: (rule, effect) => ({ rule, file, span: error!.span, message: `${effect}: ${error!.reason}.` }),
    findingAt: (rule, path, message, part) => ({ rule, file, span: locateInJson(source.text, path, part), message }),
  };
}
