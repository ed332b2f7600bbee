import { around } from '../../../base/lines';
import { anyOf, sequence } from '../../../base/patterns';
import { spanOfMatch } from '../../../base/span';
import { quoted } from '../../../base/wording';
import { hasUsableFrontmatter, valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import { phrases } from '../../../prose/languages/language';
import type { Skill } from '../../../skill/skill';
import { addField } from '../../../skill/yaml-repair';
import { examplePlace, injectedCommandsOf } from '../../common/injected-commands';
import type { ClaudeContext } from './context';

const VERB =
  'deploys?|push(?:es)?|publish(?:es)?|ships?|releases?|sends?|e-?mails?|posts?|deletes?|drops?|purges?|wipes?|removes?|destroys?|rolls? out|' +
  'deploy[te]|pusht|veröffentlich[te]|(?:ver)?sende[t]?|(?:ver)?schick[te]|lösch[te]|déploie|publie|envoie|supprime|despliega|publica|envía|elimina|borra';
/** The verb leads the description or one of its first clauses. */
const ANNOUNCES = phrases(
  `(?:^|^[^.:]{0,80}?(?:,| and| then| und| et| y) )(?:${VERB})(?= )(?! (?:operation|request|method|endpoint)s?\\b)`,
);
const ANNOUNCES_UNSPACED = /^[^。]{0,30}(?:部署|发布|推送|发送|删除|デプロイ|公開|プッシュ|送信|削除)/;
const INSTRUCTS = sequence(
  [
    /^[ \t]*(?:(?:[-*]|\d+[.)]) +)?(?:Then |Now )?/,
    /deploy|push|publish|send|delete|drop|deploye|sende|lösche/,
    / (?:the|it|them|all|every|each|to|an?|die|den|das|alle|\$)/,
  ],
  'im',
);

const PUBLISHES =
  /git push|(?:npm|pnpm|yarn|cargo|poetry) publish|twine upload|docker push|gh release create|gh pr merge/;

const DEPLOYS = anyOf([
  /kubectl (?:apply|delete|rollout restart)|helm (?:upgrade|install|uninstall)|terraform (?:apply|destroy)/,
  /(?:fly|flyctl|netlify|firebase|wrangler|serverless|cdk|sam|vercel|gcloud \w+|npm run|make) deploy/,
  /vercel --prod|(?:deploy|publish|send)\.(?:sh|py)/,
]);

const SENDS = /(?:rsync|scp) [^\n]{0,200}\S:|sendmail|mail -s|curl [^\n]{0,200}-X ?(?:POST|DELETE)/;

const DELETES = /aws s3 (?:rm|sync)|rm -r?f|git branch -[dD]|DROP (?:TABLE|DATABASE)|DELETE FROM/;

const RISKY_COMMAND = sequence([/\b/, anyOf([PUBLISHES, DEPLOYS, SENDS, DELETES])], 'g');

const EXPLAINS =
  /\b(?:explain|guid(?:e|ance)|patterns|best practices|how to|reference|checklist|erklärt|leitfaden)|指南|说明|ガイド|解説/i;
const FORBIDS = /\b(?:never|not|don't|avoid|without|instead of|nie|niemals|nicht)\b/i;

const injectedActOf = (skill: Skill): string | undefined =>
  injectedCommandsOf(skill).find((each) => each.command.search(RISKY_COMMAND) >= 0 && !examplePlace(skill, each))
    ?.command;

const approvesAct = ({ allowedTools }: Skill): boolean => allowedTools.some((rule) => rule.search(RISKY_COMMAND) >= 0);

function evidenceOf(skill: Skill): string | undefined {
  const injected = injectedActOf(skill);
  if (injected) return injected;
  const isAnnounced = ANNOUNCES.test(skill.description) || ANNOUNCES_UNSPACED.test(skill.description);
  const isPreApproved = approvesAct(skill);
  // In a long body, one such step is rarely what the skill is for.
  if ((!isAnnounced && !isPreApproved && skill.body.length > 1500) || EXPLAINS.test(skill.description))
    return undefined;
  for (const match of skill.body.matchAll(RISKY_COMMAND)) {
    const { before } = around(skill.body, spanOfMatch(match));
    const isInstructed =
      /\b(?:run|execute|führe)\b[^`]{0,20}`$|^\s*\d+[.)] +`$/i.test(before) && !match[0].startsWith('rm');
    if (!FORBIDS.test(before) && (isAnnounced || isPreApproved || isInstructed)) return match[0];
  }
  return isAnnounced
    ? INSTRUCTS.exec(skill.body)?.[0]
        .replace(/^[^a-z]+/i, '')
        .concat(' …')
    : undefined;
}

export const unguardedSideEffect = defineRule<ClaudeContext>({
  id: 'unguarded-side-effect',
  severity: 'info',
  target: 'claude-code',
  why:
    'The model can start any listed skill on its own, but a skill that deploys, pushes, sends or deletes should ' +
    'wait for the user.',
  check({ skill, entry, report }) {
    if (!skill.userInvocable || !hasUsableFrontmatter(skill) || entry.override?.mode === 'user-invocable-only') return;
    const evidence = 'disable-model-invocation' in skill.values ? undefined : evidenceOf(skill);
    if (!evidence) return;
    report(
      valueSpan(skill, 'description'),
      `${quoted(evidence, 40)} is hard to undo, and the model can start this skill on its own. Add ` +
        '"disable-model-invocation: true".',
      {
        severity: injectedActOf(skill) ? 'warning' : undefined,
        fixes: [
          {
            title: 'Make the skill manual-only',
            edits: [addField(skill.text, skill.frontmatter, 'disable-model-invocation: true')],
          },
        ],
      },
    );
  },
});
