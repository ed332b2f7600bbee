import { perObject } from '../base/memo';
import { estimateTokens, type Tokenizer } from '../prose/tokens';
import type { Skill } from './skill';

const tokenCounts = perObject<Skill, Partial<Record<Tokenizer, number>>>(() => ({}));

export function bodyTokens(skill: Skill, tokenizer: Tokenizer): number {
  return (tokenCounts(skill)[tokenizer] ??= estimateTokens(skill.body, tokenizer));
}
