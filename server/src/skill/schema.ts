import type { ValidateFunction } from 'ajv';
import { perParse } from '../base/memo';
import { type Violation, violations } from '../base/schemas/validate';
import type { Values } from '../base/values';
import type { Skill } from './skill';

export interface FrontmatterSchema {
  readonly json: Values;
  /** Empty where the frontmatter could not be read at all. */
  violationsIn(skill: Skill): readonly Violation[];
}

export function frontmatterSchema(json: Values, validate: ValidateFunction): FrontmatterSchema {
  const violationsIn = perParse(({ frontmatter, values }: Skill) =>
    !frontmatter?.isMap || frontmatter.outcome === 'dropped' ? [] : violations(validate, values),
  );
  return { json, violationsIn };
}
