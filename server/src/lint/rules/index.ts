import type { ReferenceContext, SkillContext } from '../context';
import type { Rule } from '../rule';
import { blanketBash } from './blanket-bash';
import { brokenLink } from './broken-link';
import { brokenMarkdown } from './broken-markdown';
import { cutByComment } from './cut-by-comment';
import { duplicateKey } from './duplicate-key';
import { frontmatterNotRead } from './frontmatter-not-read';
import { importOutsidePackage } from './import-outside-package';
import { invalidValue } from './invalid-value';
import { invalidYaml } from './invalid-yaml';
import { invisibleCharacter } from './invisible-character';
import { linkAsText } from './link-as-text';
import { localPath } from './local-path';
import { missingBoundary } from './missing-boundary';
import { missingDescription } from './missing-description';
import { missingHeading } from './missing-heading';
import { missingTrigger } from './missing-trigger';
import { misspeltKey } from './misspelt-key';
import { overlappingDescription } from './overlapping-description';
import { oversizedBody } from './oversized-body';
import { oversizedDescription } from './oversized-description';
import { secret } from './secret';
import { missingBundledFile, patternWithoutMatch } from './stale-path';
import { unknownKey } from './unknown-key';
import { unknownOption } from './unknown-option';
import { unportableFileName } from './unportable-file-name';
import { unreadableFile } from './unreadable-file';
import { unrunnableScript } from './unrunnable-script';
import { unusedReference } from './unused-reference';
import { vagueDescription } from './vague-description';
import { vagueInstruction } from './vague-instruction';
import { wrongEncoding } from './wrong-encoding';
import { wrongFolder } from './wrong-folder';

/** These hold for every host, and run before its own rules. */
export const FRONTMATTER_RULES: readonly Rule<SkillContext>[] = [
  unreadableFile,
  wrongEncoding,
  frontmatterNotRead,
  invalidYaml,
  cutByComment,
  duplicateKey,
  misspeltKey,
  unknownKey,
  invalidValue,
  missingDescription,
];

/** These check what a description says, which is the same for every host. */
export const DESCRIPTION_RULES: readonly Rule<SkillContext>[] = [
  vagueDescription,
  missingTrigger,
  missingBoundary,
  overlappingDescription,
  oversizedDescription,
];

/** These check the paths in a skill, in one of its documents, or in a file of hooks. */
export const REFERENCE_RULES: readonly Rule<ReferenceContext>[] = [
  brokenLink,
  missingBundledFile,
  patternWithoutMatch,
  missingHeading,
  wrongFolder,
  localPath,
  importOutsidePackage,
  unrunnableScript,
  unknownOption,
  linkAsText,
  brokenMarkdown,
];

/** These hold for every host, and run after its own rules. */
export const CONTENT_RULES: readonly Rule<SkillContext>[] = [
  blanketBash,
  oversizedBody,
  ...REFERENCE_RULES,
  unusedReference,
  unportableFileName,
  vagueInstruction,
  secret,
  invisibleCharacter,
];
