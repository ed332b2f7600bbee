import type { CommandRunner } from '../platform/injected-command';
import type { PreviewNote } from '../protocol/preview';
import type { MarkedText } from './marked-text';
import type { ShowPath } from './model';

export interface Refusal {
  readonly refused: 'unknown' | 'model-only' | 'turned-off' | 'command-not-allowed' | 'command-failed';
  readonly message: string;
}

/** What the model gets when a skill is started. Making one runs nothing. */
export interface Invocation {
  /** With the injected commands marked, and still as written. */
  readonly prompt: MarkedText;
  readonly commands: readonly string[];
  readonly argumentHint?: string;
  /** What else happens on invocation, or stands in its way. */
  notes(show: ShowPath): PreviewNote[];
  /** Why its commands would not be run. */
  refusal(): Refusal | undefined;
  /** The prompt with the output of its commands, if the agent would run them all. */
  runCommands(run: CommandRunner): Promise<MarkedText | Refusal>;
}
