import { replace } from '../../../base/span';
import { quoted } from '../../../base/wording';
import { hasUsableFrontmatter, valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import type { ClaudeContext } from './context';

const PORTABLE_NAME = /^[a-z\d]+(?:-[a-z\d]+)*$/;
const LONGEST_NAME = 64;

const isPortable = (name: string): boolean => PORTABLE_NAME.test(name) && name.length <= LONGEST_NAME;

export const unportableName = defineRule<ClaudeContext>({
  id: 'unportable-name',
  severity: 'warning',
  target: 'claude-code',
  why:
    'Published skills also reach other agents, for which a `name` is up to 64 lower-case letters, digits and single hyphens. Where no ' +
    "plugin's manifest publishes the skill, it must also equal the folder's name.",
  check({ skill, entry, publication, files, report }) {
    const { name } = skill;
    if (!publication || !entry.baseDir || !name || !hasUsableFrontmatter(skill)) return;
    const folder = files.path.basename(entry.baseDir);
    const span = valueSpan(skill, 'name');
    const fixes = isPortable(folder)
      ? [{ title: `Change to "${folder}"`, edits: [replace(span, /^\d+$/.test(folder) ? `"${folder}"` : folder)] }]
      : [];
    if (!isPortable(name))
      report(
        span,
        'Other agents reject this name. It must be up to 64 lower-case letters, digits and single hyphens.',
        { fixes },
      );
    else if (name !== folder && !publication.plugin && entry.baseDir !== publication.repository)
      report(
        span,
        `Other agents reject a name that differs from the folder's, ${quoted(folder)}. Make the two the same.`,
        { fixes },
      );
  },
});
