import { lineAt } from '../../base/lines';
import { VAGUE_MANNER, vagueSentences } from '../../prose/instructions';
import { codeBlockAt } from '../../skill/structure';
import { defineRule } from '../rule';

export const VAGUE_INSTRUCTION_MESSAGE =
  'This asks for a good result without saying how, so it changes nothing. Give the method or an example, such as: "morgen" → tomorrow\'s date.';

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
