import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { moverOf } from '../../server/src/features/navigation/moves';
import { isCertain } from '../../server/src/references/reference-index';
import { projectOf, skillText } from '../support/memory';
import { afterMove, afterRename } from '../support/navigation';

const { dirname, relative } = path.posix;
const SKILLS = ['pay', 'pay-all', 'repay'];
const SUBAGENTS = ['clerk', 'clerk-two'];
const OWN_FILES = ['scripts/run.py', 'references/terms.md', 'references/eu/my rates.md'];

/** A plugin has prefixed names and a variable for its root. A project's paths may start at the project. */
const LAYOUTS = [
  { base: '/p/.claude', prefix: '', root: '/p', variable: '${CLAUDE_PROJECT_DIR}', json: '/p/.claude/settings.json' },
  {
    base: '/p/shop',
    prefix: 'shop:',
    root: '/p/shop',
    variable: '${CLAUDE_PLUGIN_ROOT}',
    json: '/p/shop/hooks/hooks.json',
  },
];

/** The ways in which a file can point at something. */
const FORMS = [
  ({ prefix, skill }) => `Run /${prefix}${skill} first.`,
  ({ prefix, skill }) => `Use the \`${prefix}${skill}\` skill.`,
  ({ prefix, subagent }) => `Start it with subagent_type: ${prefix}${subagent} now.`,
  ({ from, file }) => `See [this](${encodeURI(relative(dirname(from), file))}).`,
  ({ from, file }) => `See [this](<./${relative(dirname(from), file)}>).`,
  ({ from, file }) => `[label]: ${encodeURI(relative(dirname(from), file))}`,
  ({ from, folder }) => `See [terms](${relative(dirname(from), `${folder}/references/terms.md`)}#fees).`,
  ({ folder }) => `Run \`python ${relative('/p', folder)}/scripts/run.py -v\`.`,
  ({ folder }) => `Read @${relative('/p', folder)}/references/terms.md first.`,
];

const pointer = fc.record({
  from: fc.nat(),
  form: fc.constantFrom(...FORMS),
  skill: fc.constantFrom(...SKILLS),
  subagent: fc.constantFrom(...SUBAGENTS),
  own: fc.constantFrom(...OWN_FILES),
});

function generate({ base, prefix, root, variable, json }, pointers, lineEnd) {
  const contents = { '/p/CLAUDE.md': '', '/p/docs/guide.md': '', [`${base}/commands/close.md`]: 'Close.\n' };
  if (prefix) contents[`${base}/.claude-plugin/plugin.json`] = '{ "name": "shop" }';
  for (const name of SKILLS) {
    const fields = `name: ${name}\nagent: ${prefix}clerk\nallowed-tools: Bash(python \${CLAUDE_SKILL_DIR}/scripts/run.py *)`;
    contents[`${base}/skills/${name}/SKILL.md`] = skillText(fields, 'Run `python scripts/run.py`.\n');
    for (const file of OWN_FILES) contents[`${base}/skills/${name}/${file}`] = '## Fees\n';
  }
  for (const name of SUBAGENTS) contents[`${base}/agents/${name}.md`] = `---\nname: ${name}\nskills: repay, pay\n---\n`;
  const holders = Object.keys(contents).filter((file) => file.endsWith('.md'));
  for (const { from: index, form, skill, subagent, own } of pointers) {
    const [from, folder] = [holders[index % holders.length], `${base}/skills/${skill}`];
    contents[from] += `\n${form({ prefix, skill, subagent, from, folder, file: `${folder}/${own}` })}\n`;
  }
  const commands = SKILLS.map(
    (name) => `python "${variable}/${relative(root, base) || '.'}/skills/${name}/scripts/run.py"`,
  );
  contents[json] = JSON.stringify({
    hooks: { Stop: [{ hooks: [{ type: 'command', command: commands.join(' && ') }] }] },
  });
  return Object.fromEntries(Object.entries(contents).map(([file, text]) => [file, text.replaceAll('\n', lineEnd)]));
}

/** For each file, where its certain references lead. */
function targetsIn(contents, moved = (file) => file) {
  const { references } = projectOf(contents);
  const targetsOf = (file) =>
    [...references.pathsIn(file), ...references.namesIn(file, ({ kind }) => kind !== 'tool')]
      .filter((use) => use.reference.outcome !== 'missing' && isCertain(use))
      .map(({ target }) => `${target.kind} ${moved(target.file)}`);
  return Object.fromEntries(Object.keys(contents).map((file) => [moved(file), targetsOf(file)]));
}

const byMove = (from, to) => (contents) => ({ after: afterMove(contents, from, to), moves: [{ from, to }] });

/** Each gives a function from a project's files to those after a rename. */
const RENAMES = [
  ({ folder, skill }) =>
    (contents) => ({
      after: afterRename(contents, `${folder}/SKILL.md`, `name: ${skill}`, 'settle'),
      moves: [{ from: folder, to: `${dirname(folder)}/settle` }],
    }),
  ({ base, subagent }) =>
    (contents) => ({
      after: afterRename(contents, `${base}/agents/${subagent}.md`, `name: ${subagent}`, 'teller'),
      moves: [],
    }),
  ({ folder }) => byMove(folder, `${dirname(folder)}/settle`),
  ({ folder, own }) => byMove(`${folder}/${own}`, `${folder}/a/b/c/new${path.extname(own)}`),
  ({ folder, own }) => byMove(`${folder}/${own}`, `${folder}/new${path.extname(own)}`),
  ({ folder, own }) => byMove(dirname(`${folder}/${own}`), `${folder}/lib/more`),
  ({ folder, own }) => byMove(`${folder}/${own}`, `${dirname(dirname(folder))}/shared/new${path.extname(own)}`),
  () => byMove('/p/docs/guide.md', '/p/guide.md'),
];

it('every reference that resolved before a rename leads to the same thing after it', () => {
  const property = fc.property(
    fc.constantFrom(...LAYOUTS),
    fc.array(pointer, { minLength: 20, maxLength: 60 }),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom(...RENAMES),
    pointer,
    (layout, pointers, lineEnd, rename, chosen) => {
      const contents = generate(layout, pointers, lineEnd);
      const { after, moves } = rename({ ...layout, ...chosen, folder: `${layout.base}/skills/${chosen.skill}` })(
        contents,
      );
      const before = targetsIn(contents, moverOf(projectOf(contents).files, moves));
      expect(Object.values(before).flat().length).toBeGreaterThanOrEqual(pointers.length);
      expect(after).not.toEqual(contents);
      expect(targetsIn(after)).toEqual(before);
    },
  );
  fc.assert(property, { seed: 25, numRuns: 200 });
}, 60_000);
