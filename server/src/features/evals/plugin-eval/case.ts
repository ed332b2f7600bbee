import type { Values } from '../../../base/values';
import type { PlacedCase } from '../../../cases/case';
import type { Entry } from '../../../catalog/model';
import { bareName } from '../../../catalog/names';

/** What a case of `claude plugin eval` says beyond our own fields. */
export interface PluginEval {
  readonly graders: readonly Values[];
  /** `model`, `max_turns` and so on, in that format's spelling. */
  readonly execution: Values;
  readonly runs?: number;
  /** The path of a shell script that fills the run's folder. */
  readonly scaffold?: string;
  /** Context that our runner cannot give. */
  readonly unsupported: readonly string[];
}

export type RunnableCase = PlacedCase & { readonly pluginEval?: PluginEval };

/**
 * In `allowed_tools`, these open the plugin and the run's folder and nothing else. Our runner always allows that much.
 */
export const READING_TOOLS = ['Read', 'Glob', 'Grep'];

/** Marks a copy of one of our own cases, which must not run twice. */
export const EXPORT_TAG = 'from-cases-yaml';

/** Tells apart the exports of a plugin's skills, which share one folder. */
export const skillTagOf = ({ command }: Entry): string => `skill-${bareName(command)}`;
