import { defineRule } from '../rule';

/** These apply to the stores of outheis, and are checked in `outheis/lint.ts`. */
export const outheisRules = [
  defineRule({
    id: 'disguised-rule',
    severity: 'info',
    why: 'In outheis, a skill says how to approach a task. A constraint such as "Always respond in German" belongs to the rules.',
  }),
  defineRule({
    id: 'bare-fact',
    severity: 'info',
    why: 'In outheis, a fact such as "User lives in Munich" belongs to the memory. A learned strategy is a skill.',
  }),
  defineRule({
    id: 'repeated-line',
    severity: 'info',
    why: "outheis appends the user's files to the system's, so a line that stands in both reaches the model twice.",
  }),
  defineRule({
    id: 'covered-memory',
    severity: 'info',
    why: 'A good outheis skill makes memory entries unnecessary, but outheis never removes them.',
  }),
  defineRule({
    id: 'unloaded-file',
    severity: 'warning',
    why: 'outheis loads only files named `common` or after a role, and its relay agent loads no skills at all.',
  }),
  defineRule({
    id: 'skipped-memory-line',
    severity: 'warning',
    why: 'outheis reads only memory lines that start with `- `. Other bullets, prose and wrapped lines are lost.',
  }),
];
