import { replace } from '../../text/span';
import { quoted } from '../../text/wording';
import { valueSpan } from '../places';
import { defineRule } from '../rule';

export const nameMismatch = defineRule({
  id: 'name-mismatch',
  severity: 'error',
  target: 'spec',
  why: "In the portable format `name` must equal the name of the skill's folder.",
  check({ skill, files, report }) {
    const folder = files.path.basename(files.path.dirname(skill.file));
    if (!skill.name || skill.name.normalize() === folder.normalize()) return;
    const span = valueSpan(skill, 'name');
    report(
      span,
      `The portable format rejects this skill: "name" must equal the name of its folder, ${quoted(folder)}.`,
      {
        fixes: [
          {
            title: `Change to "${folder}"`,
            edits: [replace(span, /^[a-z][\w-]*$/.test(folder) ? folder : JSON.stringify(folder))],
          },
        ],
      },
    );
  },
});
