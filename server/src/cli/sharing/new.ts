import path from 'node:path';
import { checkName, newSkillPlan } from '../../api';
import { UserError } from '../../base/errors';
import { printable } from '../../base/wording';
import { TEMPLATE_TITLES } from '../../protocol/labels';
import type { OwnLevel, Template } from '../../protocol/sharing';
import { ask, canAsk, carryOutPlan, type WriteFlags } from '../changes';
import { openSession } from '../session';
import { colour, remark } from '../terminal';

export const LEVELS = ['project', 'personal', 'enterprise'];

interface NewFlags extends WriteFlags {
  readonly level?: OwnLevel;
  readonly template?: Template;
  readonly description?: string;
  readonly when?: string;
  readonly not?: string;
}

async function choose<Choice extends string>(question: string, choices: readonly string[]): Promise<Choice> {
  for (;;) {
    const answer = canAsk()
      ? (await ask(`${question} (${choices.join(', ')}) [${choices[0]}]`)) || choices[0]!
      : choices[0]!;
    if (choices.includes(answer)) return answer as Choice;
  }
}

export async function newSkill(given: string | undefined, flags: NewFlags): Promise<void> {
  const view = openSession(flags);
  const answer = async (known: string | undefined, question: string): Promise<string> =>
    known ?? (canAsk() ? ask(question) : '');
  const level = flags.level ?? (await choose<OwnLevel>('Level?', LEVELS));
  const name = await answer(given, 'Name?');
  const nameCheck = checkName(view, level, name);
  if (nameCheck.isConflict && canAsk()) remark(colour.yellow(printable(nameCheck.text)));
  const template = flags.template ?? (await choose<Template>('Template?', Object.keys(TEMPLATE_TITLES)));
  const does = await answer(flags.description, 'What does it do?');
  if (!does.trim()) throw new UserError('Say what the skill does, with --description.');
  const plan = newSkillPlan(view, level, {
    name,
    template,
    does,
    when: await answer(flags.when, 'Use it when…'),
    not: await answer(flags.not, 'Not for…'),
  });
  await carryOutPlan(plan, flags, { file: path.join(plan.steps[0]!.path, 'SKILL.md') });
}
