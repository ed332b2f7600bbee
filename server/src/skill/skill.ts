import type { Source } from '../files/source';
import { HOST } from '../hosts/claude-code';
import { perObject, type Values } from '../text/values';
import { argumentNames, isTrue, looseText, pathPatterns, scalarText, toolRules } from './field-values';
import { type Frontmatter, readFrontmatter } from './frontmatter';

/** A skill or command file as the host reads it. It knows nothing of where it lies. */
export interface Skill {
  readonly source: Source;
  readonly file: string;
  readonly text: string;
  readonly frontmatter?: Frontmatter;
  readonly values: Values;
  readonly bodyStart: number;
  readonly body: string;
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

export const readSkill = perObject((source: Source): Skill => skillFrom(source, readFrontmatter(source.text)));

/** A skill without its fields, for where parsing them would be wasted. */
export const readBodyAlone = (source: Source): Skill =>
  skillFrom(
    source,
    readFrontmatter(source.text, () => ({ outcome: 'valid', values: {}, isMap: true })),
  );

export function skillFrom(source: Source, frontmatter: Frontmatter | undefined): Skill {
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

/** The description that the model sees: the field, or else the first line of the body. */
export function effectiveDescription(skill: Skill, lastResort = 'Skill'): string {
  if (skill.description) return skill.description;
  const line = /\S[^\n]*/.exec(skill.body)?.[0].trim();
  if (!line) return lastResort;
  const title = /^#+\s+(.+)$/.exec(line.slice(0, 1000))?.[1] ?? line;
  const limit = HOST.fallbackDescriptionChars;
  return title.length > limit ? `${title.slice(0, limit - 3)}...` : title;
}
