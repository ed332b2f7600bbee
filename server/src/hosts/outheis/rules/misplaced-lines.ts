import type { Fix } from '../../../base/finding';
import { removalOf } from '../../../base/lines';
import { defineRule } from '../../../lint/rule';
import { phrases } from '../../../prose/languages/language';
import { type Statement, statementsOf } from '../statements';
import type { StoreContext } from './context';

const RULE = phrases(
  "^(?:always|never|do not|don['’]t|you must(?: not| never| always)?) (?:ever )?(?:respond|reply|answer|speak|address|write in|delete|remove|share|send|reveal|disclose|modify|overwrite|store|use (?:emojis?|formal|informal)|ask (?:before|for))",
  '^(?:antworte|sprich|lösche|teile|sende|verrate|überschreibe|duze|sieze)(?: \\S+){0,3} (?:immer|nie|niemals|stets|ausschließlich)',
  '^(?:immer|nie|niemals|stets) .{0,40}(?:antworten|löschen|teilen|senden|duzen|siezen|überschreiben)',
);
const FACT = phrases(
  "^(?:the )?user(?:['’]s \\w+(?: \\w+)? is| (?:lives|works (?:at|as|for)|was born|owns|is (?:an?|\\d+|married|based|allergic|from)|has (?:an?|\\d+|two|three) (?:\\w+ )?(?:child|children|kids?|sons?|daughters?|dogs?|cats?|car)))",
  '^(?:der |die )?(?:be)?nutzer(?:in)? (?:wohnt|lebt|heißt|arbeitet (?:bei|als)|ist (?:\\d+|verheiratet)|hat (?:eine?n?|zwei|drei|\\d+) (?:kind(?:er)?|sohn|tochter|hund|katze))',
);
/** A condition or a consequence makes a line a strategy. */
const STRATEGY = /→|->|[;:]|\b(?:so|when|if|therefore|assume|wenn|daher|also|deshalb)\b/i;

function moveFixes({ files, outheis, own, source }: StoreContext, { text, line }: Statement, target: string): Fix[] {
  if (own.layer !== 'user') return [];
  const append = { file: files.path.join(outheis.humanDir, target), text: `- ${text}\n` };
  return [{ title: `Move to ${target}`, append, edits: [removalOf(source.text, line)] }];
}

export const disguisedRule = defineRule<StoreContext>({
  id: 'disguised-rule',
  severity: 'info',
  why: 'In outheis, a skill says how to approach a task. A constraint such as "Always respond in German" belongs to the rules.',
  check(context) {
    for (const statement of statementsOf(context.source)) {
      if (STRATEGY.test(statement.text) || !RULE.test(statement.text)) continue;
      context.report(
        statement,
        "The line is a constraint, not a way to approach a task. Move it to the agent's rules.",
        { fixes: moveFixes(context, statement, `rules/${context.own.name}.md`) },
      );
    }
  },
});

export const bareFact = defineRule<StoreContext>({
  id: 'bare-fact',
  severity: 'info',
  why: 'In outheis, a fact such as "User lives in Munich" belongs to the memory. A learned strategy is a skill.',
  check(context) {
    for (const statement of statementsOf(context.source)) {
      if (STRATEGY.test(statement.text) || !FACT.test(statement.text)) continue;
      context.report(
        statement,
        'The line is a fact about the user, not a way to approach a task. Move it to the memory.',
        {
          fixes: moveFixes(context, statement, 'memory/user.md'),
        },
      );
    }
  },
});
