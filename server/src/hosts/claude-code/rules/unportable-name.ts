import { replace } from '../../../base/span';
import { quoted } from '../../../base/wording';
import { hasUsableFrontmatter, valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import type { ClaudeContext } from './context';

const PORTABLE_NAME = /^[a-z\d]+(?:-[a-z\d]+)*$/;
const LONGEST_NAME = 64;

/** Copilot CLI drops a skill with any other name. The other recorded agents are more lenient. */
const LOADS_EVERYWHERE = /^[a-z\d][\w.: -]{0,63}$/i;

const isPortable = (name: string): boolean => PORTABLE_NAME.test(name) && name.length <= LONGEST_NAME;

export const unportableName = defineRule<ClaudeContext>({
  id: 'unportable-name',
  severity: 'warning',
  target: 'claude-code',
  why:
    "The Agent Skills specification requires a `name` that equals the folder's name and has up to 64 lowercase " +
    'letters, digits and single hyphens.',
  check({ skill, entry, publication, files, report }) {
    const { name } = skill;
    if (!publication || !entry.baseDir || !name || !hasUsableFrontmatter(skill)) return;
    const folder = files.path.basename(entry.baseDir);
    const span = valueSpan(skill, 'name');
    const fixes = isPortable(folder)
      ? [{ title: `Change to "${folder}"`, edits: [replace(span, /^\d+$/.test(folder) ? `"${folder}"` : folder)] }]
      : [];
    const loadsEverywhere = LOADS_EVERYWHERE.test(name);
    const consequence = loadsEverywhere
      ? 'uploading the skill fails'
      : 'Copilot CLI drops the skill, and uploading it fails';
    if (!isPortable(name))
      report(
        span,
        `The name ${quoted(name)} violates the Agent Skills specification, so ${consequence}. Use up ` +
          `to ${LONGEST_NAME} lowercase letters, digits and single hyphens.`,
        { severity: publication.plugin || loadsEverywhere ? 'info' : undefined, fixes },
      );
    else if (name !== folder && !publication.plugin && entry.baseDir !== publication.repository)
      report(
        span,
        `"name" differs from the folder's name, ${quoted(folder)}. Claude Code uses the folder's name, and other ` +
          'agents use "name". Make them the same.',
        { severity: 'info', fixes },
      );
  },
});
