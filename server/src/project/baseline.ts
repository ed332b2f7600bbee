import { readJsonFile } from '../catalog/json-file';
import type { FileStore } from '../files/file-store';
import { lineTextOf } from '../lint/policy';
import type { Finding } from '../text/finding';
import { spanAt } from '../text/span';
import { asRecord, asStrings, isRecord, type Values } from '../text/values';

export const BASELINE_FILE = '.skillwright-baseline.json';
const VERSION = 1;

/** Findings that a project has accepted for now: for each file, a list of fingerprints. */
export interface Baseline {
  readonly accepted: Values;
  readonly problems: readonly Finding[];
}

/** The rule and a hash (FNV-1a) of the line. It survives edits elsewhere, and copies no secret into the baseline. */
export function fingerprint(text: string, finding: Finding): string {
  let hash = 0x811c9dc5;
  for (const char of lineTextOf(text, finding)) hash = Math.imul(hash ^ char.codePointAt(0)!, 0x01000193);
  return `${finding.rule} ${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

export function readBaseline(files: FileStore, folder: string): Baseline {
  const file = files.path.join(folder, BASELINE_FILE);
  const json = readJsonFile(files, file, { maxBytes: 2 ** 26 });
  if (!json || (json.values.version === VERSION && isRecord(json.values.files)))
    return { accepted: asRecord(json?.values.files), problems: [] };
  const reason = json.error?.reason ?? `it is not a baseline of version ${VERSION}`;
  const message = `This baseline is not used: ${reason}. Write it again with "check --write-baseline".`;
  return {
    accepted: {},
    problems: [{ rule: 'invalid-config', file, span: json.error?.span ?? spanAt(0, 0), message }],
  };
}

/** Each accepted fingerprint covers one finding, so a further one of the same kind is reported. */
export function withoutAccepted<T extends Finding>(findings: T[], text: string, accepted: unknown): T[] {
  const left = asStrings(accepted);
  if (left.length === 0) return findings;
  return findings.filter((finding) => {
    const at = left.indexOf(fingerprint(text, finding));
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

export function baselineText(accepted: Values): string {
  const files = Object.fromEntries(Object.entries(accepted).sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify({ version: VERSION, files }, null, 2)}\n`;
}
