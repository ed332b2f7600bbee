import { groupBy } from '../../../base/collections';
import type { Explanation, Severity } from '../../../base/finding';
import { perObject } from '../../../base/memo';
import { spanAt } from '../../../base/span';
import { capitalise, countOf, formatNumber } from '../../../base/wording';
import { isReadOnly, isWholeCollection } from '../../../catalog/model';
import type { SkillContext } from '../../../lint/context';
import { isClosingRemark } from '../../../lint/descriptions/analysis';
import type { Rule } from '../../../lint/rule';
import { identitySpan, valueSpan } from '../../../lint/spans';
import { notPortableFor } from '../portability';
import { availabilityOf, isCopyOfWinner, isEditionOfWinner } from './availability';
import type { PlainCatalog, PlainEntry, Profile } from './model';
import { describeProblem } from './problems';

type PlainContext = SkillContext<PlainEntry, PlainCatalog>;

/** The description tells the model to wait for the user. */
const ASKS_TO_WAIT = /\b(?:only|nur)\b[^.]{0,40}\b(?:explicit|ask|request|ausdrücklich)/i;

/** Reports the problems that none of the rules for all hosts found. */
const problemRule = (profile: Profile, id: string, why: string): Rule<PlainContext> => ({
  id,
  severity: 'error',
  target: profile.id,
  why,
  check({ skill, entry, report }) {
    for (const each of profile.problemsOf(skill, entry.kind)) {
      const { rule, key, problem, advice, fixes } = describeProblem(skill, each);
      if (rule !== id) continue;
      const span = key ? valueSpan(skill, key) : spanAt(0, Math.min(3, skill.text.length));
      const { effect = { kind: 'drops-skill' } } = each;
      const losesLittle =
        effect.kind === 'cuts-description' && isClosingRemark(skill, entry, skill.description.slice(effect.limit));
      report(
        span,
        { problem, agent: profile.name, effect, advice },
        { fixes, severity: losesLittle ? 'info' : undefined },
      );
    }
  },
});

/** Reports why a skill with this status is absent. */
const statusRule = (
  profile: Profile,
  id: string,
  severity: Severity,
  applies: (entry: PlainEntry) => unknown,
): Rule<PlainContext> => ({
  id,
  severity,
  target: profile.id,
  why: 'A valid skill is not available because of a setting or its location.',
  check({ skill, entry, show, report }) {
    if (!applies(entry)) return;
    const related = entry.shadowedBy && [{ file: entry.shadowedBy.file, message: 'The skill that loads instead' }];
    const { skipReason } = entry;
    const message: string | Explanation | undefined = skipReason
      ? {
          problem: 'The skill is not in a folder that the agent reads.',
          agent: profile.name,
          effect: { kind: 'ignores-file' },
          advice: `${capitalise(skipReason)}.`,
        }
      : availabilityOf(profile, entry, show).reason;
    report(identitySpan(skill), message, { related, severity: isEditionOfWinner(entry) ? 'info' : undefined });
  },
});

const reliesOnGuard = (entry: PlainEntry, { view }: PlainCatalog): boolean =>
  !isReadOnly(entry) &&
  // A user's personal skills are the author's published ones.
  (entry.level !== 'personal' || view === 'installed') &&
  !entry.skill.modelInvocable &&
  !entry.isManualOnly &&
  !entry.disabledIn &&
  !ASKS_TO_WAIT.test(entry.skill.description);

const isInFolderOfAgent = ({ root }: PlainEntry): boolean => root !== undefined;

/** Skills in folders that the agent does not read are counted apart from the others. */
const unguardedIn = perObject((catalog: PlainCatalog) =>
  groupBy(
    catalog.entries.filter((entry) => reliesOnGuard(entry, catalog)),
    isInFolderOfAgent,
  ),
);

const ignoredGuard = (profile: Profile): Rule<PlainContext> => ({
  id: 'ignored-guard',
  severity: 'warning',
  target: profile.id,
  why:
    'Codex, Gemini CLI and OpenCode ignore `disable-model-invocation`, so their model can start a skill that ' +
    'was meant to be manual-only.',
  check({ skill, entry, catalog, files, report }) {
    if (skill.modelInvocable || entry.disabledIn || !profile.guardFor || profile.isManualOnly(files, entry)) return;
    const { advice, fixes } = profile.guardFor(files, entry);
    if (!fixes && ASKS_TO_WAIT.test(skill.description)) return;
    // To rely on this key is one decision, so only the first skill that does gets the warning.
    const alike = (catalog && unguardedIn(catalog).get(isInFolderOfAgent(entry))) ?? [];
    const isRepeat = alike[0] !== undefined && alike[0].file !== entry.file;
    const others = isRepeat || alike.length < 2 ? '' : `, and ${alike.length} skills rely on it`;
    const problem = `"disable-model-invocation" does not work in every agent${others}.`;
    const explanation: Explanation = {
      problem,
      agent: profile.name,
      effect: { kind: 'ignores-guard' },
      advice,
    };
    report(valueSpan(skill, 'disable-model-invocation'), explanation, {
      severity: isRepeat ? 'info' : undefined,
      fixes,
    });
  },
});

const SLIGHT_OVERFLOW = 1.1;

/** An overflow is reported once, on the first skill that it affects. */
const overBudget = (profile: Profile): Rule<PlainContext> => ({
  id: 'description-dropped',
  severity: 'warning',
  target: profile.id,
  why: 'If the listing exceeds its budget, the agent leaves out descriptions.',
  check({ skill, entry, catalog, publication, report }) {
    const listing = catalog?.listing();
    if (!listing || listing.budget.wanted <= listing.budget.limit) return;
    const hit = listing.lines.filter(({ isDropped, isCut }) => isDropped || isCut);
    if (hit[0]?.entry !== entry) return;
    const { wanted, limit } = listing.budget;
    // If a package only just overflows, few skills lose their description, and the model still sees their names.
    const isSlight = catalog!.view === 'installed' && wanted < limit * SLIGHT_OVERFLOW;
    report(
      valueSpan(skill, 'description'),
      `${profile.name} ${hit[0].isCut ? 'cuts' : 'drops'} the descriptions of ${countOf(hit.length, 'skill')}, from this one on: ` +
        `its listing needs ${formatNumber(wanted)} characters and its budget is ${formatNumber(limit)}. Shorten the longest descriptions.`,
      { size: wanted, severity: isWholeCollection(catalog!, publication) || isSlight ? 'info' : undefined },
    );
  },
});

export const rulesOf = (profile: Profile): Rule<PlainContext>[] => [
  problemRule(profile, 'invalid-value', 'An agent drops a skill if a field has the wrong type.'),
  problemRule(profile, 'wrong-encoding', 'An agent drops a skill that starts with a byte order mark.'),
  problemRule(profile, 'description-too-long', 'An agent cuts off a long description, or drops the skill.'),
  statusRule(profile, 'ignored-file', 'error', ({ skipReason }) => skipReason),
  statusRule(profile, 'inactive-skill', 'info', ({ disabledIn, skipReason }) => disabledIn && !skipReason),
  statusRule(
    profile,
    'shadowed-skill',
    'warning',
    (entry) => entry.shadowedBy && !entry.disabledIn && !isCopyOfWinner(entry),
  ),
  overBudget(profile),
  ...(profile.guardFor ? [ignoredGuard(profile)] : []),
  notPortableFor(profile.id, profile.name, profile.commandOf !== undefined),
];
