// Two skills are not confused if one of them sends the model on to the other.
import { around } from '../../base/lines';
import { spanAt } from '../../base/span';
import type { Entry } from '../../catalog/model';
import { triggerText } from './analysis';
import { shortName } from './similarity';

/** A skill with a body this short that names another skill only forwards to it. */
const MAX_WRAPPER_LENGTH = 400;

const SIGN_BEFORE_NAME = /(?:[/:`$]|\b(?:use|see|prefer|run) )$/;
const SIGN_AFTER_NAME = /^["'*]* (?:skill|command)(?![\w-])/;

/**
 * Whether `text` names the skill. A one-word name needs a sign that it is meant as a name: `/release`, "use release".
 */
function namesSkill(written: string, entry: Entry): boolean {
  // There is no pattern for each name, since V8 stops optimizing regular expressions once it has compiled thousands.
  const [text, name] = [written.toLowerCase(), shortName(entry)];
  for (let at = text.indexOf(name); at >= 0 && at < text.length; at = text.indexOf(name, at + 1)) {
    const { before, after } = around(text, spanAt(at, name.length), 20);
    const endsWord = !/^[\w-]/.test(after);
    const isMeant = name.includes('-')
      ? endsWord && !/[\w-]$/.test(before)
      : (endsWord && SIGN_BEFORE_NAME.test(before)) || SIGN_AFTER_NAME.test(after);
    if (isMeant) return true;
  }
  return false;
}

/** Whether `entry` sends the model on to `other`, in its description or as a thin wrapper around it. */
export function refersTo(entry: Entry, other: Entry): boolean {
  if (entry.kind === 'command' && other.kind === 'skill') {
    const isInSamePlugin = entry.plugin !== undefined && entry.plugin === other.plugin;
    if (isInSamePlugin || namesSkill(entry.skill.body, other)) return true;
  }
  if (shortName(entry) === shortName(other)) return false;
  // A skill hands requests on to the skills in its own folder.
  if (entry.baseDir && other.file.startsWith(entry.file.slice(0, entry.baseDir.length + 1))) return true;
  const { body } = entry.skill;
  return namesSkill(triggerText(entry.skill), other) || (body.length <= MAX_WRAPPER_LENGTH && namesSkill(body, other));
}

/** Whether the body of either skill names the other. Whichever the model picks, it then learns of the other. */
export const mayHandOn = (a: Entry, b: Entry): boolean => namesSkill(a.skill.body, b) || namesSkill(b.skill.body, a);
