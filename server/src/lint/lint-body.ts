import { isText } from '../files/source';
import type { Finding } from '../text/finding';
import type { BodyContext, BodyRule } from './rule';
import { brokenLink } from './rules/broken-link';
import { invisibleCharacter } from './rules/invisible-character';
import { oversizedBody } from './rules/oversized-body';
import { secret } from './rules/secret';
import { unusedReference } from './rules/unused-reference';
import { vagueInstruction } from './rules/vague-instruction';
import { runRules } from './run-rules';

/** They read every character and the skill's other files, which is a third of a large check, and need no catalog. So another thread can run them. */
export const BODY_RULES: readonly BodyRule[] = [
  oversizedBody,
  brokenLink,
  unusedReference,
  vagueInstruction,
  secret,
  invisibleCharacter,
];

export const lintBody = ({ skill, files, options, place }: Omit<BodyContext, 'report'>): Finding[] =>
  isText(skill.source) ? runRules(BODY_RULES, skill, (report) => ({ skill, files, options, place, report })) : [];
