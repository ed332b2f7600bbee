import { perObject } from '../base/memo';
import type { Values } from '../base/values';
import type { Source } from '../platform/source';
import { estimateTokens, type Tokenizer } from '../prose/tokens';
import { argumentNames, isTrue, looseText, pathPatterns, scalarText, toolRules } from './field-values';
import type { Frontmatter } from './frontmatter';

export const SKILL_FILE = 'SKILL.md';

/** A skill or command file as the host reads it, regardless of where it is installed. */
export interface Skill {
  readonly source: Source;
  readonly file: string;
  readonly text: string;
  readonly frontmatter?: Frontmatter;
  readonly values: Values;
  readonly bodyStart: number;
  readonly body: string;
  /** At the start of a path, this stands for the skill's own folder. */
  readonly folderPrefix: string;
  /** These three are empty when the host finds nothing usable. */
  readonly name: string;
  readonly description: string;
  readonly whenToUse: string;
  readonly modelInvocable: boolean;
  readonly userInvocable: boolean;
  readonly paths: readonly string[];
  readonly argumentNames: readonly string[];
  readonly allowedTools: readonly string[];
  readonly forks: boolean;
}

export function skillFrom(source: Source, frontmatter: Frontmatter | undefined, folderPrefix: string): Skill {
  const { file, text } = source;
  const values = frontmatter?.values ?? {};
  const body = frontmatter ? text.slice(frontmatter.close.end).trimStart() : text;
  return {
    source,
    file,
    text,
    frontmatter,
    values,
    bodyStart: text.length - body.length,
    body,
    folderPrefix,
    name: looseText(values.name),
    description: scalarText(values.description).trim(),
    whenToUse: looseText(values.when_to_use),
    modelInvocable: !isTrue(values['disable-model-invocation']),
    userInvocable: values['user-invocable'] === undefined || isTrue(values['user-invocable']),
    paths: pathPatterns(values.paths),
    argumentNames: argumentNames(values.arguments),
    allowedTools: toolRules(values['allowed-tools']),
    forks: values.context === 'fork',
  };
}

const tokenCounts = perObject<Skill, Partial<Record<Tokenizer, number>>>(() => ({}));

export function bodyTokens(skill: Skill, tokenizer: Tokenizer): number {
  return (tokenCounts(skill)[tokenizer] ??= estimateTokens(skill.body, tokenizer));
}
