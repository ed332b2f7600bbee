import { describe, expect, it } from 'vitest';
import { distill, isReplacedBy } from '../../server/src/features/distill/distill';
import { generalised } from '../../server/src/features/distill/distillation';
import { fromMemory, fromSession } from '../../server/src/features/distill/observations';
import { memoryEntries } from '../../server/src/hosts/outheis/memory';

const [USE, NEVER] = ['Use emojis', "Don't use emojis"];
const thrice = (text) => [text, text, text];
const on = (day, text) => `${text} <!-- 2026-03-${day} -->`;

const memory = (entries, file = 'feedback.md') =>
  fromMemory(file, memoryEntries(entries.map((entry) => `- ${entry}\n`).join('')));
const session = (prompts, { file = 'session.jsonl', time = undefined, skill = 'invoices' } = {}) =>
  fromSession(
    file,
    ['Who is late?', ...prompts].map((prompt) => ({ prompt, skills: [skill], time })),
  );

function outcome(...sources) {
  const { proposals, conflicts } = distill(sources.flat(), () => ({ writable: [], known: [] }));
  return { lines: proposals.map(({ text }) => text), conflicts: conflicts.map(({ evidence }) => evidence) };
}
const proposes = (...lines) => ({ lines, conflicts: [] });

const AGAINST_EMOJIS = [
  "Don't use emojis anymore",
  'dont use emojis',
  'No more emojis',
  'Stop using emojis',
  'Stop with the emojis!',
  'Avoid emojis',
  'Please, no emojis',
  'Leave out the emojis',
  'Leave the emojis out',
  'Drop the emojis',
  'Fewer emojis please',
  'Enough with the emojis',
  'Use words instead of emojis',
  'Answer without emojis',
  'Keep it emoji-free',
  'Emojis should not be used',
  'I no longer want emojis',
  'User dislikes emojis',
  "I can't stand emojis",
  'Can you stop using emojis?',
  'Too many emojis',
  'Way too many smileys',
  'You used emojis again',
  'Emojis again!',
  'You keep using emojis',
  'Why are you still using emojis?',
  'Emojis are annoying',
  'User complained about the emojis',
  'Too many emojis. Stop it.',
  "That's too much, no emojis",
  "Don't use emojis, they look childish",
  'The emojis have to go',
  'Emojis off',
  'Ich möchte nicht, dass du Emojis verwendest',
  'Nimm die Emojis raus',
  'Verwende keine Emojis mehr',
  'Keine Emojis bitte',
  'Bitte ohne Emojis',
  'Lass die Emojis weg',
  'Hör auf mit den Emojis',
  'Hör auf, Emojis zu verwenden',
  'Schluss mit Emojis',
  'Verzichte auf Emojis',
  'Emojis bitte nicht verwenden',
  'Nie wieder Emojis',
  'Zu viele Emojis',
  'Schon wieder Emojis!',
  'Du hast wieder Emojis benutzt',
  'Die Emojis nerven',
  'Ich mag keine Emojis',
];
const FOR_EMOJIS = [
  'Use emojis again',
  'Actually, use emojis',
  'I changed my mind: use emojis',
  'Bring back the emojis',
  'More emojis please',
  'You can use emojis again',
  'Emojis are fine now',
  "I don't mind emojis",
  'Feel free to use emojis',
  "Don't forget the emojis",
  "Don't stop using emojis",
  'Never answer without emojis',
  'You forgot the emojis',
  "You didn't use emojis",
  'Too few emojis',
  'Not enough emojis',
  'I miss the emojis',
  'Where are the emojis?',
  'Why no emojis?',
  "Don't avoid emojis",
  "You don't have to avoid emojis",
  "Emojis don't bother me",
  'Emojis stören mich nicht',
  'Verwende wieder Emojis',
  'Doch lieber mit Emojis',
  'Emojis sind wieder erlaubt',
  'Du darfst Emojis verwenden',
  'Nie ohne Emojis',
  'Vergiss die Emojis nicht',
  'Zu wenige Emojis',
  'Die Emojis fehlen',
  'Ich habe nichts gegen Emojis',
];
const IN_DOUBT = [
  'Nix the emojis',
  'Emojis are for teenagers',
  'Should we use emojis?',
  'Emojis?',
  'Forget what I said about emojis',
  'Never mind the emoji rule',
  'I changed my mind about emojis',
  'Scratch that',
  'Use emojis only in chat',
  'Use emojis sparingly',
  "It's not that I never want emojis",
  'No emojis again!',
  'Emojis, no thanks',
  'I used to like emojis',
  'Make the emojis disappear',
  'Be careful with emojis',
  'The emoji ban is lifted',
  'No emojis was a bad idea',
  'Stop avoiding emojis',
  'Vergiss das mit den Emojis',
  'Emojis nur im Chat',
  'Das mit den Emojis gilt nicht mehr',
];

describe.each([
  ['memory', memory],
  ['a transcript', (prompts) => session(prompts.map((text, index) => (index < 3 ? `No, ${text}` : text)))],
])('the latest wish in %s', (_, source) => {
  function expectsConflict(earlier, latest) {
    const { lines, conflicts } = outcome(source([...thrice(earlier), latest]));
    expect(lines).not.toContain(earlier);
    if (lines.length === 0)
      expect(conflicts).toEqual([expect.arrayContaining([expect.stringContaining(earlier), latest])]);
  }
  const expectsLine = (earlier, latest, pattern) =>
    expect(outcome(source([...thrice(earlier), latest]))).toEqual(proposes(expect.stringMatching(pattern)));

  it.each(AGAINST_EMOJIS)('is against emojis: %s', (latest) => {
    expectsConflict(USE, latest);
    expectsLine(NEVER, latest, /^(?:don'?t|no|stop|avoid|drop|fewer|keine|nie|ohne)\b/i);
  });

  it.each(FOR_EMOJIS)('is for emojis: %s', (latest) => {
    expectsConflict(NEVER, latest);
    expectsLine(USE, latest, /^(?:use emojis|never answer without|nie ohne)/i);
  });

  it.each(IN_DOUBT)('is in doubt: %s', (latest) => {
    expectsConflict(USE, latest);
    expectsConflict(NEVER, latest);
  });

  it.each([
    ['Keep answers short', 'Give longer answers'],
    ['Keep answers short', 'Too short'],
    ['Keep answers short', "Don't be so brief"],
    ['Keep answers short', 'I want more detail'],
    ['Antworte kurz', 'Bitte ausführlicher'],
    ['Answer in German', 'Answer in English'],
    ['Answer in German', 'In English please'],
    ['Duze mich', 'Bitte siezen'],
    ['Use tabs', 'Use spaces'],
    ['Use kilometres instead of miles', 'Use miles instead of kilometres'],
    ['Use tables instead of lists', 'Use lists instead of tables'],
    ['Use tables, not lists', 'Prefer lists over tables'],
    ['Verwende Tabellen statt Listen', 'Lieber Listen als Tabellen'],
    ['Use single quotes, not double quotes', 'Use double quotes'],
    ['Use single quotes', 'Use double quotes'],
    ['Use Jest', 'Switch from Jest to Vitest'],
    ['Use Jest', 'Use Vitest instead'],
    ['Write dates as DD.MM.YYYY', 'Dates should be YYYY-MM-DD'],
    ['Wrap lines at 80 characters', 'Wrap lines at 120 characters'],
    ['Sign emails with Bob', 'Sign emails with Robert'],
    ['Put the summary first', 'Put the summary last'],
    ['Ask before deleting files', 'Delete files without asking'],
    ['Ask before deleting files', 'Stop asking before deleting files'],
    ["Don't add code comments", 'Add comments to every function'],
    ['Run the tests before committing', 'No need to run the tests before committing'],
    [NEVER, 'Use emojis in birthday greetings'],
    [NEVER, 'Actually, use them again'],
    [USE, 'Stop doing that'],
    [USE, 'Write plain text, emojis look silly'],
    [USE, 'Thanks. By the way I do not want emojis in anything that you write for the finance team.'],
    ['Use bullet points', 'Use numbered lists instead'],
    [USE, 'Keep answers short and never use emojis in them'],
    ['Verwende Emojis', 'Lass das'],
  ])('overturns "%s" with "%s"', expectsConflict);

  it.each([
    ['Keep answers short', 'Too long'],
    ['Keep answers short', "Don't be verbose"],
    ['Keep commit messages short', 'Write detailed reports'],
    ['Answer in German', 'Keep answers short'],
    ['Use pnpm', "Don't use npm"],
    ['Use single quotes', 'Use single quotes, not double quotes'],
    ['Prefix branch names with the ticket number', 'Write the branch into the changelog'],
    ['No emojis in emails', 'Sign emails with Bob'],
    [NEVER, 'Use tables for train times'],
  ])('leaves "%s" standing after "%s"', (earlier, latest) => expectsLine(earlier, latest, new RegExp(`^${earlier}`)));
});

describe('a proposal', () => {
  it.each([
    'Too many emojis',
    'You used emojis again',
    'Emojis again!',
    'Why do you always use emojis?',
    'You always forget the sources',
    'Emojis look childish',
    'The answer was too long',
    'That is the wrong date format',
    'Zu viele Emojis',
    'Immer diese Emojis!',
    'So many emojis',
    'Wrong date format',
    "Didn't run the tests",
    'Tests failed',
    'I hate emojis',
    'Keine Quellen angegeben',
    'Du vergisst immer die Quellen',
    'Your answers are always too long',
    'Die Antworten sind immer zu lang',
  ])('is never the complaint "%s"', (complaint) => {
    expect(
      outcome(memory(thrice(`${complaint} <!-- 2026-03-01 source:user -->`)), session(thrice(`No, ${complaint}`))),
    ).toEqual(proposes());
  });

  it.each([
    [[NEVER, 'Too many emojis', 'You used emojis again', 'Emojis again!'], NEVER],
    [
      [USE, "Don't use emojis anymore", "Don't use emojis in your answers", "Don't use emojis in emails"],
      "Don't use emojis anymore",
    ],
    [[...thrice(USE), ...thrice(NEVER)], NEVER],
    [[NEVER, NEVER, USE, NEVER], NEVER],
    [thrice("That's too long, keep answers short"), 'Keep answers short'],
    [thrice('Too many emojis! Stop using emojis.'), 'Stop using emojis.'],
    [thrice('Could you please stop using emojis?'), 'Stop using emojis'],
    [thrice('If a list is long, use a table'), 'If a list is long, use a table'],
    [thrice('Use emojis. But not in emails.'), 'Use emojis. But not in emails.'],
  ])('is the instruction among %j', (entries, line) => expect(outcome(memory(entries))).toEqual(proposes(line)));

  it.each([
    [['Never book meetings on Fridays', 'No meetings on Fridays', "Don't schedule meetings on Friday"]],
    [['Run the tests before committing', 'Always run tests before a commit', 'Run tests first, then commit']],
    [['Show prices in euros', 'Prices should be in euros', 'User wants prices in euros, not dollars']],
    [['Halte Antworten kurz', 'Nutzer bevorzugt knappe Antworten', 'Antworte kürzer']],
  ])('is one of the paraphrases %j', (entries) =>
    expect(outcome(memory(entries))).toEqual(proposes(expect.toBeOneOf(entries))),
  );

  it('is no older wording that goes further than the latest one', () => {
    expect(outcome(memory([...thrice(USE), NEVER, 'Use emojis in birthday greetings'])).lines).not.toContain(USE);
  });

  it('leaves out the task that follows a correction', () => {
    expect(outcome(session(['Never use emojis. Now list the open invoices.']))).toEqual(proposes('Never use emojis.'));
  });

  it('is not held up by tasks that use the same words', () => {
    const tasks = [
      'Push it',
      'Review the open comments on the pull request',
      'What does the main function of the parser do?',
    ];
    expect(outcome(session(['Never push to main', ...thrice("Don't add comments"), ...tasks]))).toEqual(
      proposes("Don't add comments", 'Never push to main'),
    );
  });
});

describe('the order of wishes', () => {
  const [early, late] = ['01', '20'].map((day) => `2026-03-${day}T10:00:00Z`);

  it('follows the dates, wherever an entry stands', () => {
    expect(outcome(memory([...thrice(on('20', NEVER)), ...thrice(on('01', USE))]))).toEqual(proposes(NEVER));
    expect(outcome(memory([on('20', NEVER), ...thrice(on('01', USE))]))).toEqual({
      lines: [],
      conflicts: [[...thrice(USE), NEVER]],
    });
  });

  it('follows the dates across sessions and memory', () => {
    const prohibitions = session(thrice(NEVER), { time: late });
    expect(outcome(prohibitions, memory(thrice(on('10', USE))))).toEqual(proposes(NEVER));
    expect(outcome(prohibitions, session(['Always use emojis'], { file: 'b', time: early }))).toEqual(proposes(NEVER));
    expect(outcome(prohibitions, memory([on('25', USE)])).lines).toEqual([]);
  });

  it.each([
    ['two files without dates', [memory(thrice(USE)), memory(thrice(NEVER), 'other.md')]],
    ['two files on one day', [memory(thrice(on('20', USE))), session(thrice(NEVER), { time: late })]],
    ['an undated entry above dated ones', [memory([NEVER, ...thrice(on('01', USE))])]],
  ])('is in doubt for %s', (_, sources) => {
    expect(outcome(...sources)).toEqual({ lines: [], conflicts: [expect.arrayContaining([USE, NEVER])] });
  });

  it('does not matter between two skills', () => {
    const { lines } = outcome(session(thrice(NEVER)), session(['Always use emojis'], { file: 'b', skill: 'party' }));
    expect(lines).toEqual([NEVER, 'Always use emojis']);
  });
});

it.each([
  [NEVER, 'No emojis in emails', true],
  [NEVER, 'Too many emojis', true],
  [NEVER, USE, false],
  [NEVER, 'No emojis, except in chat', false],
  [NEVER, 'No emojis or exclamation marks', false],
  [NEVER, "Don't use emojis. Sign with Bob.", false],
  ['No emojis in emails', NEVER, false],
  ['Keep answers short', 'Give long answers', false],
  ['Keep commit messages short', 'Keep answers short', false],
  ['Keep answers short', 'Keep answers short with sources', false],
])('lets the line "%s" replace the memory entry "%s": %s', (line, entry, isReplaced) => {
  expect(isReplacedBy(line, entry)).toBe(isReplaced);
});

it.each([
  ['Never use emojis in any reply.', true],
  ['Use emojis.', false],
  ['Use emojis sparingly.', false],
  ['There are too many emojis.', false],
  ['Avoid emojis. Use emojis in greetings.', false],
  ['Write plainly.', false],
])('takes the model\'s line "%s" for a prohibition: %s', async (line, isTaken) => {
  const { text, note } = await generalised({ text: NEVER, evidence: [NEVER], replaces: [] }, async () => ({ line }));
  expect([text, note === undefined]).toEqual([isTaken ? line : NEVER, isTaken]);
});
