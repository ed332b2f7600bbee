import type { Finding } from '../base/finding';
import { asRecord, asStrings, isRecord, type Values } from '../base/values';
import { formatNumber } from '../base/wording';
import { lineTextOf } from '../lint/policy';
import type { FileStore } from '../platform/file-store';
import { readJsonFile, type JsonFile } from '../platform/json-file';

export const BASELINE_FILE = '.skillwright-baseline.json';
export const BASELINE_VERSION = 2;

const READABLE_VERSIONS: readonly unknown[] = [1, BASELINE_VERSION];

/** Rewording a sentence should not count as growth. */
const TOLERATED_GROWTH = 1.02;

export const hasGrown = ({ size = 0 }: Finding, from: number): boolean => size > from * TOLERATED_GROWTH;

/** Findings that a project has accepted for now: for each file, a list of fingerprints. */
export interface Baseline {
  readonly file: string;
  readonly accepted: Values;
  /** The file, if it is there and cannot be used. */
  readonly broken?: JsonFile;
}

/** FNV-1a. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (const char of text) hash = Math.imul(hash ^ char.codePointAt(0)!, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** The rule and a hash of the line. It survives edits elsewhere, and copies no secret into the baseline. */
export function fingerprint(text: string, finding: Finding): string {
  const size = finding.size === undefined ? '' : ` ${finding.size}`;
  return `${finding.rule} ${shortHash(lineTextOf(text, finding))}${size}`;
}

export function readBaseline(files: FileStore, folder: string): Baseline {
  const file = files.path.join(folder, BASELINE_FILE);
  const json = readJsonFile(files, file, { maxBytes: 2 ** 26 });
  const isValid = json && READABLE_VERSIONS.includes(json.values.version) && isRecord(json.values.files);
  return isValid ? { file, accepted: asRecord(json.values.files) } : { file, accepted: {}, broken: json };
}

/** Each accepted fingerprint covers one finding, so a further one of the same kind is reported. */
export function withoutAccepted<T extends Finding>(findings: T[], text: string, accepted: unknown): T[] {
  const left = asStrings(accepted).map((print) => print.split(' '));
  if (left.length === 0) return findings;
  return findings.flatMap((finding) => {
    const [rule, hash] = fingerprint(text, finding).split(' ');
    const at = left.findIndex((print) => print[0] === rule && print[1] === hash);
    if (at < 0) return [finding];
    // Version 1 of the baseline stored no size, so it accepts any.
    const size = Number(left.splice(at, 1)[0]![2] ?? Infinity);
    return hasGrown(finding, size)
      ? [
          {
            ...finding,
            message: `${finding.message} It has grown since the baseline accepted it at ${formatNumber(size)}.`,
          },
        ]
      : [];
  });
}

export function baselineText(accepted: Values): string {
  const files = Object.fromEntries(Object.entries(accepted).sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify({ version: BASELINE_VERSION, files }, null, 2)}\n`;
}
