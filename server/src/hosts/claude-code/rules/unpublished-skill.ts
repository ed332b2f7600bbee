import { isSampleFolder } from '../../../components/samples';
import { defineRule } from '../../../lint/rule';
import { identitySpan } from '../../../lint/spans';
import { ancestors, isInside, relativeWithSlashes } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import { explainStatus } from '../catalog/explain';
import { statusOf } from '../catalog/model';
import type { ClaudeContext } from './context';

export const unpublishedSkill = defineRule<ClaudeContext>({
  id: 'unpublished-skill',
  severity: 'info',
  target: 'claude-code',
  why: 'A skill is in a plugin or a marketplace, and no install brings it along. That may be meant. If the plugin has no skill at all, it is a warning.',
  check({ skill, entry, catalog, publication, files, show, report }) {
    if (!catalog || publication || entry.kind !== 'skill' || statusOf(entry) !== 'not-installed') return;
    if (entry.cause === 'left-out') return report(identitySpan(skill), explainStatus(entry, show));

    const { path } = files;
    const folder = path.dirname(entry.file);
    const holders = catalog.publications.filter(({ plugin, marketplace }) => {
      const root = marketplace?.root ?? plugin?.root;
      return root !== undefined && isInside(path, root, folder);
    });
    const [first] = holders;
    if (!first) return;
    const isPartOfAnother = ancestors(path, path.dirname(folder)).some(
      (above) => isInside(path, first.repository, above) && files.spelling(above, SKILL_FILE),
    );
    const isSetAside = relativeWithSlashes(path, first.repository, folder)
      .split('/')
      .some((name) => name.startsWith('.') || isSampleFolder(name));
    if (isPartOfAnother || isSetAside) return;

    const around = holders.filter((each) => each.copies(entry.file));
    const empty = around.every((each) => !each.catalog().entries.some(({ kind }) => kind === 'skill'))
      ? around[0]
      : undefined;
    if (!empty)
      return report(
        identitySpan(skill),
        `No plugin lists this skill, so nobody who installs from here gets it. Add it to the "skills" of one${first.marketplace ? ', or give it an entry in the marketplace' : ''}.`,
      );
    report(
      identitySpan(skill),
      `The plugin "${empty.plugin!.name}" loads no skill from here, and has no other. Move it to ${show(path.join(empty.plugin!.root, 'skills'))}/, or name its folder under "skills" in the manifest.`,
      { severity: 'warning' },
    );
  },
});
