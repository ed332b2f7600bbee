// Puts into words why a skill does not arrive by a route.
import { LIMITS } from '../../../base/limits';
import { showPath } from '../../../base/schemas/validate';
import { countOf, listOf } from '../../../base/wording';
import type { ShowPath } from '../../../catalog/model';
import type { JsonPart } from '../../../platform/json-file';
import type { Agent } from '../../host';
import type { InstallProblem, Loss } from '../../route';
import { describeProblem } from '../plain-agent/problems';

const fieldOf = ({ at }: JsonPart): string => showPath(at);

export function describeInstallProblem({ kind, part }: InstallProblem, show: ShowPath): string {
  const file = show(part.json.file);
  const value = JSON.stringify(part.value);
  switch (kind) {
    case 'invalid-json':
      return `${file} is not valid JSON: ${part.json.error?.reason ?? 'it starts with a byte order mark'}`;
    case 'invalid-field':
      if (part.at.length === 0) return `${file} does not hold a JSON object`;
      return part.value === undefined
        ? `${file} has no "${fieldOf(part)}"`
        : `"${fieldOf(part)}" in ${file} has a value that the installer does not accept`;
    case 'duplicate-entry':
      return `${file} lists ${value} twice`;
    case 'source-without-dot':
    case 'path-without-dot':
      return `the path ${value} in ${file} does not start with "./"`;
    case 'source-outside':
    case 'path-outside':
      return `the path ${value} in ${file} contains ".."`;
    case 'source-missing':
    case 'path-missing':
      return `the path ${value} in ${file} does not exist`;
    case 'plugin-root-ignored':
      return `${file} relies on "metadata.pluginRoot", which the installer ignores`;
    case 'not-available':
      return `${file} marks it as ${value}`;
    case 'no-manifest':
      return `${value} has no manifest that the installer reads`;
    case 'name-mismatch':
      return `${file} calls it ${value}, but its manifest has another name`;
    case 'entry-skills-ignored':
      return `the installer ignores "${fieldOf(part)}" in ${file}`;
  }
}

/** One or two sentences, which are the same for all files that are lost for the same cause. `agent` is the route's own. */
export function explainLoss(loss: Loss, show: ShowPath, agent?: Agent): string {
  switch (loss.kind) {
    case 'no-manifest':
      return `The installer needs ${listOf(loss.expected, 'or')} at the repository's root.`;
    case 'install-fails': {
      const what =
        loss.problem.effect === 'refuses-marketplace' ? 'The marketplace cannot be added' : 'The install fails';
      return `${what}, because ${describeInstallProblem(loss.problem, show)}.`;
    }
    case 'not-listed':
      return loss.hasRemotePlugins
        ? `No local plugin in ${show(loss.marketplace.file)} includes the skill. Users get it only if a remote ` +
            'plugin does.'
        : `No plugin in ${show(loss.marketplace.file)} includes the skill.`;
    case 'not-declared':
      return (
        `"${fieldOf(loss.part)}" in ${show(loss.part.json.file)} replaces the default folder, and does not ` +
        'include the skill.'
      );
    case 'not-searched':
      return 'The installer does not search the folder that the skill is in.';
    case 'unfinished-search':
      return (
        `Skillwright stopped searching ${show(loss.folder)}/ after ${countOf(LIMITS.searchedFolders, 'folder')}, so it ` +
        'cannot tell whether the installer finds the skill.'
      );
    case 'too-deep':
      return loss.depth === 0
        ? `The installer does not search the subfolders of ${show(loss.folder)}.`
        : `The installer searches ${show(loss.folder)}/ only ${countOf(loss.depth, 'folder')} deep.`;
    case 'hidden-folder':
      return 'The skill is in a hidden folder, which the installer skips.';
    case 'link':
      return 'The skill is behind a symbolic link, which the installer does not follow.';
    case 'file-name':
      return 'The file is not named exactly SKILL.md.';
    case 'at-plugin-root':
      return "The skill is at the plugin's root, but the installer looks only in skills/.";
    case 'inside-skill':
      return `The installer treats it as part of the skill ${show(loss.file)}.`;
    case 'same-name':
      return `${show(loss.file)} has the same name.`;
    case 'invalid-skill': {
      const { problem, advice } = describeProblem(loss.skill, loss.problem);
      return `${problem} ${advice}`.trim();
    }
    case 'internal':
      return 'The skill has "metadata.internal: true", which hides it from the installer.';
    case 'locked':
      return `${show(loss.file)} lists the skill as installed from another source.`;
    case 'command':
      return 'The file is a command, and the installer takes only skills.';
    case 'unconvertible-command':
      return loss.cause === 'placeholder'
        ? 'A command that uses arguments, "{{…}}", an injected command or an @file is not converted into a skill.'
        : 'A command of more than about 4,000 bytes is not converted into a skill.';
    case 'inactive':
      return agent?.availabilityOf(loss.entry, show).reason ?? 'The skill is installed, but does not load.';
  }
}
