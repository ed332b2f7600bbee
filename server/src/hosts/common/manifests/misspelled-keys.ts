import type { Violation } from '../../../base/schemas/validate';
import { replace } from '../../../base/span';
import { nearMiss, quoted } from '../../../base/wording';
import type { Report } from '../../../lint/rule';
import type { JsonFile } from '../../../platform/json-file';

/** Real keys of some vendor, which are within two typos of each other. */
const SIMILAR_KEYS = ['mcpServers', 'lspServers'];

/**
 * The near misses of those `vitalKeys` that a manifest lacks. Other unknown keys are fine: vendors ignore them, and
 * manifests often have some for other tools.
 */
export function misspelledKeys({ values }: JsonFile, vitalKeys: readonly string[]): Violation[] {
  const written = Object.keys(values);
  return written.flatMap((key) => {
    const suggestion = SIMILAR_KEYS.includes(key) ? undefined : nearMiss(key, vitalKeys, written);
    return suggestion ? { kind: 'unknown-key', path: [key], value: key, expected: '', suggestion } : [];
  });
}

export function reportMisspelledKey(json: JsonFile, violation: Violation, reader: string, report: Report): void {
  const { path, value, suggestion } = violation;
  const span = json.locate(path, 'key');
  const meant = JSON.stringify(suggestion);
  report(span, `${quoted(String(value))} is not a known key, so ${reader} ignores it. Did you mean ${meant}?`, {
    severity: 'warning',
    fixes: [{ title: `Change to ${meant}`, likely: true, edits: [replace(span, meant)] }],
  });
}
