import { replace } from '../../../base/span';
import { quoted } from '../../../base/wording';
import { valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';

export const nameMismatch = defineRule({
  id: 'name-mismatch',
  severity: 'error',
  target: 'spec',
  why: "In the portable format, `name` must equal the name of the skill's folder.",
  check({ skill, files, report }) {
    const folder = files.path.basename(files.path.dirname(skill.file));
    if (!skill.name || skill.name === folder.normalize('NFKC')) return;
    const span = valueSpan(skill, 'name');
    report(
      span,
      `"name" must equal the folder's name, ${quoted(folder)}. The portable format rejects the skill otherwise.`,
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
