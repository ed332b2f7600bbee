import type { PlatformPath } from 'node:path';
import type { FileStore } from '../platform/file-store';
import { ancestors, isInside, relativeWithSlashes } from '../platform/paths';
import { SKILL_FILE } from '../skill/skill';

const EXAMPLE_FOLDER = /^(?:examples?|samples?|demos?|templates?)$/i;
const TEST_FOLDER = /^(?:[._]?(?:tests?|evals?|fixtures?|benchmarks)|__tests__|e2e|__fixtures__|test-?data)$/i;
const VENDOR_FOLDER = /^(?:vendor(?:ed|s)?|upstream|third[-_]?party|node_modules)$/i;
const RETIRED_FOLDER =
  /^(?:[._]?|skills[-_])(?:archived?|deprecated|disabled|retired|backups?|old)$|^(?:[._]|skills[-_])legacy$/i;

/** In `NAME-workspace`, the skill-creator skill keeps its eval runs and a copy of the old skill in these folders. */
const EVAL_RUN_FOLDER = /^(?:(?:old[-_])?skill[-_]snapshot(?:[-_]\w+)?|iteration-\d+)$/i;

/** The underscore shows that these are kept from loading on purpose. */
const SET_ASIDE_FOLDER = /^_(?:templates?|examples?|drafts?)$/i;

const isDataFolder = (name: string): boolean =>
  TEST_FOLDER.test(name) || SET_ASIDE_FOLDER.test(name) || VENDOR_FOLDER.test(name) || RETIRED_FOLDER.test(name);

/**
 * Such a folder holds examples, test data, retired skills or other people's work, which a repository does not publish.
 */
export const isSampleFolder = (name: string): boolean => EXAMPLE_FOLDER.test(name) || isDataFolder(name);

/**
 * Whether a folder is somewhere below a sample folder. Its own name does not count, as a skill may be called `test`.
 */
export const isAmongSamples = (path: PlatformPath, top: string, folder: string): boolean =>
  sampleKindOf(path, top, folder) !== undefined;

/** Whether a file or folder is test data, which is never what a real reference was meant to name. */
export const isTestData = (path: PlatformPath, top: string, place: string): boolean =>
  relativeWithSlashes(path, top, place)
    .split('/')
    .slice(0, -1)
    .some((name) => TEST_FOLDER.test(name));

/** What a folder below a sample folder is: an example for readers, or data that nobody here maintains as a skill. */
export function sampleKindOf(path: PlatformPath, top: string, folder: string): 'example' | 'data' | undefined {
  const names = relativeWithSlashes(path, top, folder).split('/');
  const parents = names.slice(0, -1);
  const isOfEvalRun = names.some((name, at) => EVAL_RUN_FOLDER.test(name) && names[at - 1]?.endsWith('-workspace'));
  if (isOfEvalRun || parents.some(isDataFolder)) return 'data';
  return parents.some((name) => EXAMPLE_FOLDER.test(name)) ? 'example' : undefined;
}

/** A SKILL.md among another skill's own files is a template or a sample. */
export const isPartOfSkill = (files: FileStore, top: string, folder: string): boolean =>
  ancestors(files.path, folder).some(
    (above) =>
      /^(?:assets|references?|resources|templates?|examples?)$/.test(files.path.basename(above)) &&
      isInside(files.path, top, above) &&
      files.findIgnoringCase(files.path.dirname(above), SKILL_FILE) !== undefined,
  );
