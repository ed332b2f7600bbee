import { defineRule } from '../../../lint/rule';
import { identitySpan } from '../../../lint/spans';
import type { FileStore } from '../../../platform/file-store';
import { wordsOf } from '../../../prose/detect';
import { losersOf, replacesBuiltIn } from '../catalog/conflicts';
import type { ClaudeCatalog, ClaudeEntry } from '../catalog/model';
import type { ClaudeContext } from './context';

/** If the project's instructions or its other skills name it, the author means this skill and not the built-in. */
function isReliedOn(files: FileStore, { setup, loaded }: ClaudeCatalog, entry: ClaudeEntry): boolean {
  const pages = ['CLAUDE.md', 'AGENTS.md', 'README.md'].map(
    (name) => files.source(files.path.join(setup.project, name)).text,
  );
  const skills = loaded
    .filter(({ level, file }) => level === entry.level && file !== entry.file)
    .map(({ skill }) => skill.body);
  return [...pages, ...skills].some(
    (text) => text.includes(`/${entry.command}`) || text.includes(`\`${entry.command}\``),
  );
}

/** If a skill named `code-review` speaks of reviews, it is the project's own version of the built-in command. */
function doesSameJob({ command, skill }: ClaudeEntry): boolean {
  // Without its last letter, "verify" is also found in "verification".
  const stems = command.split('-').map((part) => part.replace(/[ey]$/, ''));
  const prose = skill.body.replace(/^#.*/gm, '').replaceAll(`/${command}`, '');
  return wordsOf(`${skill.description} ${prose}`).some((word) => stems.some((stem) => word.startsWith(stem)));
}

export const replacesCommand = defineRule<ClaudeContext>({
  id: 'replaces-command',
  severity: 'warning',
  target: 'claude-code',
  why: 'A skill replaces any built-in command or command file with the same name.',
  check({ skill, entry, catalog, files, show, report }) {
    if (!catalog) return;
    if (replacesBuiltIn(catalog, entry)) {
      report(
        identitySpan(skill),
        `The skill replaces Claude Code's built-in /${entry.command}, which is then unavailable. Rename the ` +
          'skill unless you intend that.',
        // People who install a skill for themselves have chosen it. A project's skill affects every contributor.
        {
          severity:
            entry.level !== 'project' || doesSameJob(entry) || isReliedOn(files, catalog, entry) ? 'info' : undefined,
        },
      );
    }
    const command =
      entry.kind === 'skill' &&
      losersOf(catalog)
        .get(entry)
        ?.find(({ kind, level }) => kind === 'command' && level !== entry.level);
    if (!command) return;
    report(
      identitySpan(skill),
      `The skill replaces the ${command.level} command ${show(command.file)}, which then never runs. Rename ` +
        'the skill, or remove the command.',
      {
        related: [{ file: command.file, message: 'The command that is replaced' }],
      },
    );
  },
});
