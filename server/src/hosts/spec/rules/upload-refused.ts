import { defineRule } from '../../../lint/rule';
import { identitySpan, valueSpan } from '../../../lint/spans';
import { ancestors, isInside } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import { fieldObstacles } from '../upload';

export const uploadRefused = defineRule({
  id: 'upload-refused',
  severity: 'warning',
  target: 'spec',
  why:
    'claude.ai and the Skills API refuse a skill whose name contains "claude" or "anthropic", whose ' +
    'description contains an XML tag, or that includes a second `SKILL.md`. These limits come from user ' +
    'reports, and were not measured.',
  check({ skill, catalog, publication, files, show, report }) {
    for (const { key, obstacle } of fieldObstacles(skill))
      report(valueSpan(skill, key), `The skill cannot be uploaded: ${obstacle}.`);

    const { path } = files;
    const top = publication?.repository ?? catalog?.setup.project ?? skill.file;
    const outer = ancestors(path, path.dirname(skill.file))
      .slice(1)
      .find((folder) => isInside(path, top, folder) && files.findIgnoringCase(folder, SKILL_FILE));
    if (outer)
      report(
        identitySpan(skill),
        `${show(outer)} cannot be uploaded, because it contains a second SKILL.md. Move this file out of it, or ` +
          'rename it.',
      );
  },
});
