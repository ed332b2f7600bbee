import { lineAt } from '../../base/lines';
import { VAGUE_MANNER, vagueSentences } from '../../prose/instructions';
import { codeBlockAt } from '../../skill/structure';
import { defineRule } from '../rule';

export const VAGUE_INSTRUCTION_MESSAGE =
  'The instruction asks for a good result but does not say how to get it. The model already tries that. ' +
  'Give a method or an example, such as: "next week" means the coming Monday.';

export const vagueInstruction = defineRule({
  id: 'vague-instruction',
  severity: 'info',
  why: 'The model already tries to do things "properly". An instruction helps only if it says how. English and German are checked.',
  check({ skill, report }) {
    let done = 0;
    for (const match of skill.body.matchAll(VAGUE_MANNER)) {
      const at = skill.bodyStart + match.index;
      if (at < done) continue;
      const line = lineAt(skill.text, at);
      done = line.end;
      for (const span of vagueSentences(line.text, line.start))
        if (!codeBlockAt(skill, at)) report(span, VAGUE_INSTRUCTION_MESSAGE);
    }
  },
});
