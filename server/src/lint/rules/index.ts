import { nearMiss } from '../../text/wording';
import type { BodyRule, Rule, RuleFacts } from '../rule';
import { accidentalArgument } from './accidental-argument';
import { agentWithoutFork } from './agent-without-fork';
import { aliasConflict } from './alias-conflict';
import { blanketBash } from './blanket-bash';
import { brokenLink } from './broken-link';
import { commandInExample } from './command-in-example';
import { commandNotAllowed } from './command-not-allowed';
import { costlyCommand } from './costly-command';
import { cutByComment } from './cut-by-comment';
import { descriptionDropped } from './description-dropped';
import { descriptionTooLong } from './description-too-long';
import { duplicateKey } from './duplicate-key';
import { frontmatterCut } from './frontmatter-cut';
import { frontmatterNotRead } from './frontmatter-not-read';
import { ignoredFile } from './ignored-file';
import { inactiveSkill } from './inactive-skill';
import { invalidValue } from './invalid-value';
import { invalidYaml } from './invalid-yaml';
import { invisibleCharacter } from './invisible-character';
import { missingBoundary } from './missing-boundary';
import { missingDescription } from './missing-description';
import { missingTrigger } from './missing-trigger';
import { misspeltKey } from './misspelt-key';
import { misspeltName } from './misspelt-name';
import { misspeltTool } from './misspelt-tool';
import { nameMismatch } from './name-mismatch';
import { nobodyCanInvoke } from './nobody-can-invoke';
import { notPortable } from './not-portable';
import { otherFileRules } from './other-files';
import { outheisRules } from './outheis';
import { overlappingDescription } from './overlapping-description';
import { oversizedBody } from './oversized-body';
import { pluginVariable } from './plugin-variable';
import { replacesCommand } from './replaces-command';
import { secret } from './secret';
import { shadowedSkill } from './shadowed-skill';
import { skippedArgument } from './skipped-argument';
import { unguardedSideEffect } from './unguarded-side-effect';
import { unknownKey } from './unknown-key';
import { unreadableFile } from './unreadable-file';
import { unusedReference } from './unused-reference';
import { vagueDescription } from './vague-description';
import { vagueInstruction } from './vague-instruction';
import { wrongEncoding } from './wrong-encoding';

/** The only rules that make sense for a file that is not readable text. */
export const FILE_RULES: readonly Rule[] = [unreadableFile, wrongEncoding, shadowedSkill];

/** In the order of docs/rules.md. */
export const RULES: readonly (Rule | BodyRule)[] = [
  unreadableFile,
  wrongEncoding,
  frontmatterNotRead,
  frontmatterCut,
  invalidYaml,
  cutByComment,
  duplicateKey,
  misspeltKey,
  unknownKey,
  invalidValue,
  nameMismatch,
  misspeltTool,
  misspeltName,
  agentWithoutFork,
  nobodyCanInvoke,
  missingDescription,
  vagueDescription,
  missingTrigger,
  missingBoundary,
  overlappingDescription,
  descriptionTooLong,
  descriptionDropped,
  shadowedSkill,
  replacesCommand,
  aliasConflict,
  ignoredFile,
  inactiveSkill,
  oversizedBody,
  brokenLink,
  unusedReference,
  accidentalArgument,
  skippedArgument,
  commandInExample,
  commandNotAllowed,
  costlyCommand,
  pluginVariable,
  notPortable,
  vagueInstruction,
  unguardedSideEffect,
  blanketBash,
  secret,
  invisibleCharacter,
  ...outheisRules,
  ...otherFileRules,
];

export const RULE_BY_ID: ReadonlyMap<string, RuleFacts> = new Map(RULES.map((rule) => [rule.id, rule]));

/** What to tell somebody who has named a rule that does not exist. */
export function ruleAdvice(id: string): string {
  const meant = nearMiss(id, [...RULE_BY_ID.keys()]);
  return meant ? `Did you mean "${meant}"?` : '"skillwright rules" lists them.';
}
