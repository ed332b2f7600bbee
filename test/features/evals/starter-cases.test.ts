import { describe, expect, it } from 'vitest';
import { isUnfinished } from '../../../server/src/cases/case';
import { starterCases } from '../../../server/src/features/evals/starter-cases';
import { LANGUAGES } from '../../../server/src/prose/languages';
import { at, skillText, viewOf } from '../../support/memory';
import { sandbox } from '../../support/sandbox';

const described = (description, fields = '') => skillText(`description: ${JSON.stringify(description)}\n${fields}`);

function startersOf(description, others = {}, fields = '') {
  const view = viewOf({ [at('billing')]: described(description, fields), ...others });
  const cases = starterCases(view, view.entryOf(at('billing')));
  const ready = (wanted) =>
    cases.filter((each) => each.expect === wanted && !isUnfinished(each)).map(({ prompt }) => prompt);
  return {
    loaded: ready('loaded'),
    notLoaded: ready('not-loaded'),
    todos: cases.filter(isUnfinished).map(({ prompt }) => prompt),
  };
}

const SAMPLES = {
  en: [
    'Lists overdue invoices. Use when the user asks "who has not paid". Not for payroll (use hr), tax returns, or quotes.',
    'who has not paid',
    ['payroll', 'tax returns', 'quotes'],
  ],
  de: [
    'Listet die Rechnungen auf. Verwenden, wenn jemand „Wer hat noch nicht gezahlt?“ fragt. Nicht für Angebote, Rechnungen, die bezahlt sind, oder Löhne verwenden.',
    'Wer hat noch nicht gezahlt?',
    ['Angebote', 'Rechnungen, die bezahlt sind', 'Löhne'],
  ],
  fr: [
    'Liste les factures en retard. À utiliser quand on demande « qui doit payer ». Ne pas utiliser pour la paie, ni les devis.',
    'qui doit payer',
    ['la paie', 'les devis'],
  ],
  es: [
    'Lista las facturas vencidas. Usar cuando el usuario pide "quién debe dinero". No usar para nóminas, ni presupuestos.',
    'quién debe dinero',
    ['nóminas', 'presupuestos'],
  ],
  zh: [
    '列出逾期发票。当用户说“谁还没付款”时使用。不适用于工资核算、税务申报，请改用 hr。',
    '谁还没付款',
    ['工资核算', '税务申报'],
  ],
  ja: [
    '期限切れの請求書を一覧にする。「未払いは誰」と言われたときに使う。給与計算、見積もりには使わない。',
    '未払いは誰',
    ['給与計算', '見積もり'],
  ],
};

describe('starter cases', () => {
  it.each(LANGUAGES)('come from a description in $code, and the rest is in that language', ({ code, starters }) => {
    const [description, trigger, subjects] = SAMPLES[code];
    expect(startersOf(description)).toEqual({
      loaded: [trigger],
      notLoaded: subjects.map(starters.askFor),
      todos: [starters.ambiguous, starters.impossible, starters.typical].map((text) => `TODO: ${text}`),
    });
  });

  it.each([
    ['Use when asked "who is late", not for "send a reminder".', ['send a reminder']],
    ['Use when asked "who is late". NOT for: payroll (use hr) or quotes (use sales).', ['payroll', 'quotes']],
    ['Use when asked "who is late". Do not use for payroll — use "hr" instead.', ['payroll']],
    [
      'Use when asked "who is late". Not for writing, sending, or printing invoices.',
      ['writing, sending, or printing invoices'],
    ],
    [
      'Use when asked "who is late". For payroll, see hr. For "send a reminder" use the dunning skill.',
      ['payroll', 'send a reminder'],
    ],
    ['Use when asked "who is late". For large ledgers, use streaming. For old ones, use this skill.', []],
    ['NOT for:\n- payroll\n- quotes\nTriggers: "who is late", "/billing".', ['payroll', 'quotes']],
  ])('read the boundary in %j', (text, excluded) => {
    const { loaded, notLoaded } = startersOf(`Lists overdue invoices. ${text}`);
    expect(loaded).toEqual(['who is late']);
    expect(notLoaded.map((prompt) => prompt.replace('I need help with this: ', ''))).toEqual(excluded);
  });

  it('leave a pattern or a condition for the author to turn into a request', () => {
    const { loaded, notLoaded, todos } = startersOf(
      'Lists invoices. Use when asked "has <customer> paid". Do not use when the ledger is closed.',
    );
    expect([loaded, notLoaded]).toEqual([[], []]);
    expect(todos.slice(0, 2)).toEqual([
      'TODO: complete this request: has <customer> paid',
      'TODO: a request in this situation: the ledger is closed',
    ]);
  });

  const OWN = 'Lists overdue invoices of customers. Use when asked "who is late" or "show open invoices".';

  it("take the rivals' triggers, apart from those that the skill claims too", () => {
    const rivals = {
      [at('dunning')]: described(
        'Sends reminders for overdue invoices to customers. Use when asked "Who is late?" or "chase the invoices".',
      ),
      [at('pdf')]: described('Merges PDF pages. Use when asked "merge these scans".'),
    };
    expect(startersOf(OWN, rivals).notLoaded).toEqual(['chase the invoices']);
  });

  it('name a rival that quotes nothing', () => {
    const rivals = {
      [at('dunning')]: described('Sends reminders for overdue invoices to customers. Use when asked to.'),
    };
    expect(startersOf(OWN, rivals).todos).toContain('TODO: a request that belongs to this other skill: dunning');
  });

  it('expect no trigger of a manual-only skill to load it', () => {
    expect(startersOf(OWN, {}, 'disable-model-invocation: true').loaded).toEqual([]);
  });

  it('are valid, and are not added again after an edit', async () => {
    const file = 'project/.claude/skills/billing/evals/cases.yaml';
    const box = sandbox({ 'project/.claude/skills/billing/SKILL.md': described(SAMPLES.ja[0]) });
    expect(await box.json('eval', 'init', '--skill', 'billing')).toMatchObject({ added: 6 });
    expect((await box.json('check')).summary).toMatchObject({ errors: 0, warnings: 0, infos: 3 });
    box.write(file, box.read(file).replace('prompt: 未払いは誰', 'prompt: 未払いの顧客を教えて'));
    expect(await box.json('eval', 'init', 'billing')).toMatchObject({ added: 0 });
  });
});
