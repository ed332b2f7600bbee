import { listOf, listOfFiles, quoted, sameProblemInSkills } from '../../../base/wording';
import { addToList } from '../../../lint/json-fixes';
import { defineRule } from '../../../lint/rule';
import { identitySpan } from '../../../lint/spans';
import { spanOfPart } from '../../../platform/json-file';
import { statusOf } from '../catalog/model';
import { entryFix, listingFixes } from '../publishing/listing-fixes';
import { unpublishedSkillsIn } from '../publishing/unpublished';
import type { ClaudeContext, SetupContext } from './context';

export const unpublishedSkill = defineRule<ClaudeContext>({
  id: 'unpublished-skill',
  severity: 'info',
  target: 'claude-code',
  why: 'A skill is inside a plugin or a marketplace, but users do not get it when they install.',
  check({ skill, entry, catalog, publication, files, show, report }) {
    if (!catalog || publication || statusOf(entry) !== 'not-installed') return;
    const unpublished = unpublishedSkillsIn(files, catalog);
    const plugin = unpublished.find((each) => each.entry.file === entry.file)?.emptyPlugin;
    const same = unpublished.filter(({ emptyPlugin }) => emptyPlugin === plugin);
    if (!plugin || same[0]!.entry.file !== entry.file) return;
    const folder = show(files.path.join(plugin.root, 'skills'));
    const others = sameProblemInSkills(same.length - 1);
    report(
      identitySpan(skill),
      `The plugin "${plugin.name}" loads no skills in Claude Code. Move this skill to ${folder}/, or list its folder under "skills" in the manifest.${others}`,
      { severity: 'warning' },
    );
  },
});

export const skillsLeftOut = defineRule<SetupContext>({
  ...unpublishedSkill,
  check({ problems, files, report }) {
    for (const { part, source } of problems.filter((problem) => problem.kind === 'forgotten-plugin'))
      report(
        spanOfPart(part),
        `${quoted(source)} is missing from the marketplace, so Claude Code cannot install it. All the plugins next to it are listed. Add it to "plugins".`,
        { severity: 'warning', fixes: [entryFix(files, part.json, [source])] },
      );
    for (const { part, paths } of problems.filter((problem) => problem.kind === 'unlisted-files')) {
      const [verb, pronoun] = paths.length > 1 ? ['do', 'them'] : ['does', 'it'];
      const edit = addToList(files.source(part.json.file).text, part, paths);
      report(
        spanOfPart(part, 'key'),
        `${listOfFiles(paths)} ${verb} not load, because the "${part.at.at(-1)}" list replaces the default folder. Add ${pronoun} to the list.`,
        { severity: 'warning', fixes: [{ title: `Add ${pronoun} to the list`, edits: [edit] }] },
      );
    }
    for (const { part, entries, plugins } of problems.filter((problem) => problem.kind === 'unpublished-skills')) {
      const names = entries.map(({ file }) => quoted(files.path.basename(files.path.dirname(file))));
      const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
      report(
        spanOfPart(part),
        `Claude Code does not install ${listOf(shown)} from here. To publish a skill, list its folder under "skills" in a plugin's manifest.`,
        {
          fixes: listingFixes(files, part.json, plugins, entries),
          related: entries.map(({ file }) => ({ file, message: 'Not published' })),
        },
      );
    }
  },
});
