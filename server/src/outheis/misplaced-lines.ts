import { phrases } from '../language/language';
import type { Fix } from '../text/finding';
import { removalOf } from '../text/lines';
import type { Context, Report } from './lint-context';
import { type Statement, statementsOf } from './statements';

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

export function misplacedLines({ files, outheis, own, source }: Context): Report[] {
  if (own.store !== 'skills') return [];
  const moveTo = ({ text, line }: Statement, store: string, name: string): Fix[] => {
    const append = { file: files.path.join(outheis.humanDir, store, `${name}.md`), text: `- ${text}\n` };
    return own.layer === 'user'
      ? [{ title: `Move to ${store}/${name}.md`, append, edits: [removalOf(source.text, line)] }]
      : [];
  };
  return statementsOf(source).flatMap((span): Report[] => {
    if (STRATEGY.test(span.text)) return [];
    if (RULE.test(span.text))
      return [
        {
          rule: 'disguised-rule',
          span,
          message:
            'This constrains the agent and says nothing of how to approach a task, so it is a rule. Move it to the rules.',
          fixes: moveTo(span, 'rules', own.name),
        },
      ];
    return FACT.test(span.text)
      ? [
          {
            rule: 'bare-fact',
            span,
            message: 'This is a fact about the user, not a way of working. Move it to the memory.',
            fixes: moveTo(span, 'memory', 'user'),
          },
        ]
      : [];
  });
}
