import type { Effect, Fix } from '../../../base/finding';
import { replace } from '../../../base/span';
import { formatNumber } from '../../../base/wording';
import type { Entry } from '../../../catalog/model';
import type { Mistake } from '../../../lint/context';
import { SHORTEN_DESCRIPTION } from '../../../lint/effects';
import { valueSpan } from '../../../lint/spans';
import { isTrue, meantBoolean } from '../../../skill/field-values';
import type { Skill } from '../../../skill/skill';
import { addField, quoteValue } from '../../../skill/yaml-repair';
import { fatalProblemOf, type Problem, type Profile } from './model';

const DROPS: Effect = { kind: 'drops-skill' };

/** A problem in words, with the rule that reports it. */
export interface DescribedProblem {
  readonly rule: string;
  readonly problem: string;
  readonly advice: string;
  /** The field that it is in. */
  readonly key?: string;
  readonly fixes?: readonly Fix[];
}

function describeWrongType(skill: Skill, { key, expected }: Problem & { kind: 'wrong-type' }): DescribedProblem {
  const mustBe = (what: string, advice = '', fix?: Fix): DescribedProblem => ({
    rule: 'invalid-value',
    key,
    problem: `"${key}" must be ${what}.`,
    advice,
    fixes: fix && [fix],
  });
  const field = skill.frontmatter?.field(key);
  if (expected === 'tools') return mustBe('a string or a list of strings');
  if (expected === 'metadata') return mustBe('a map whose "short-description" is a string');
  if (expected === 'boolean') {
    const meant = meantBoolean(skill.values[key]);
    const fix = meant && {
      title: `Change to "${meant}"`,
      likely: true,
      edits: [replace(valueSpan(skill, key), meant)],
    };
    return mustBe('true or false, without quotes', '', fix);
  }
  if (!field?.raw || field.raw.includes('\n') || field.raw.startsWith('- ')) return mustBe('text');
  const edits = [replace(field.valueSpan, quoteValue(field.raw))];
  return mustBe('text', 'Put it in quotes.', { title: 'Quote the value', safe: true, edits });
}

function describeMissingName({ file, text, values, frontmatter }: Skill): DescribedProblem {
  const folder = file.split(/[\\/]/).at(-2) ?? '';
  const line = `name: ${/^[a-z][\w-]*$/.test(folder) ? folder : JSON.stringify(folder)}`;
  const isWritten = 'name' in values || frontmatter?.field('name');
  const fixes = isWritten ? [] : [{ title: `Add ${line}`, likely: true, edits: [addField(text, frontmatter, line)] }];
  return { rule: 'invalid-value', key: 'name', problem: 'The skill has no "name".', advice: 'Add one.', fixes };
}

export function describeProblem(skill: Skill, problem: Problem): DescribedProblem {
  const described = (rule: string, text: string, advice = '', key?: string): DescribedProblem => ({
    rule,
    problem: text,
    advice,
    key,
  });
  switch (problem.kind) {
    case 'unreadable':
      return described('unreadable-file', 'The file cannot be read.');
    case 'byte-order-mark':
      return described('wrong-encoding', 'The file starts with a byte order mark.', 'Save it as UTF-8 without one.');
    case 'not-utf-8':
      return described('wrong-encoding', 'The file is not UTF-8.', 'Save it as UTF-8.');
    case 'no-frontmatter':
      return described('frontmatter-not-read', 'The file does not start with a complete frontmatter block.');
    case 'invalid-yaml':
      return described('invalid-yaml', 'The YAML is invalid.');
    case 'duplicate-key':
      return described('duplicate-key', `"${problem.key}" is set twice.`);
    case 'missing-description':
      return described('missing-description', 'The skill has no description.');
    case 'missing-name':
      return describeMissingName(skill);
    case 'wrong-type':
      return describeWrongType(skill, problem);
    case 'invalid-name': {
      const characters = problem.isAsciiOnly ? 'ASCII letters, digits, "-", "_", "." and ":"' : 'characters';
      return described('invalid-value', `A name can have up to ${problem.limit} ${characters}.`, '', 'name');
    }
    case 'long-description': {
      const text = `The description has ${formatNumber(problem.length)} characters.`;
      return described('description-too-long', text, SHORTEN_DESCRIPTION, 'description');
    }
  }
}

/** What the agent does about a mistake that the rules for all hosts have found. */
export function effectFor(profile: Profile, mistake: Mistake, skill: Skill, { kind }: Entry): Effect | undefined {
  const ownEffect = (): Effect | undefined =>
    profile.problemsOf(skill, kind).find((problem) => problem.kind === mistake.kind)?.effect;
  switch (mistake.kind) {
    case 'no-frontmatter':
      return DROPS;
    case 'invalid-yaml':
      return fatalProblemOf(profile, { skill, kind: 'skill' }) ? DROPS : (ownEffect() ?? profile.onInvalidYaml);
    case 'duplicate-key': {
      const problems = profile.problemsOf(skill, 'skill');
      const isFatal = problems.some((each) => each.kind === 'duplicate-key' && each.key === mistake.key);
      return isFatal ? DROPS : { kind: 'keeps-last-value', isHarmless: mistake.isSameValue };
    }
    case 'misspelled-key': {
      const isOn = isTrue(skill.values[mistake.key]);
      const asksForDefault = mistake.meant === (isOn ? 'user-invocable' : 'disable-model-invocation');
      return { kind: 'ignores-field', isHarmless: asksForDefault };
    }
    case 'missing-description':
      if (fatalProblemOf(profile, { skill, kind })) return DROPS;
      return kind === 'command'
        ? undefined
        : (ownEffect() ?? { kind: 'shows-only', seen: profile.descriptionOf(skill) });
    default:
      return undefined;
  }
}
