import { defineRule } from '../../../lint/rule';
import { identitySpan, valueSpan } from '../../../lint/spans';
import { ancestors, isInside } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import { fieldObstacles } from '../upload';

export const uploadRefused = defineRule({
  id: 'upload-refused',
  severity: 'warning',
  target: 'spec',
  why: 'claude.ai and the Skills API refuse a name with "claude" or "anthropic" in it, a description with an XML tag, and a skill that holds a second `SKILL.md`. These limits come from reports of users, and were not measured.',
  check({ skill, catalog, publication, files, show, report }) {
    for (const { key, obstacle } of fieldObstacles(skill))
      report(valueSpan(skill, key), `An upload of this skill is refused: ${obstacle}.`);

    const { path } = files;
    const top = publication?.repository ?? catalog?.setup.project ?? skill.file;
    const outer = ancestors(path, path.dirname(skill.file))
      .slice(1)
      .find((folder) => isInside(path, top, folder) && files.findIgnoringCase(folder, SKILL_FILE));
    if (outer)
      report(
        identitySpan(skill),
        `An upload of ${show(outer)} is refused: it must hold exactly one SKILL.md. Move this one out, or rename it.`,
      );
  },
});
