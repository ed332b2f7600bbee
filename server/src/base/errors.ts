import { printable } from './wording';

/** A mistake of the user's: its message is shown as it is, without a stack. Only `details` start new lines in it. */
export class UserError extends Error {
  override readonly name = 'UserError';

  constructor(headline: string, details: readonly string[] = []) {
    super([headline, ...details].map(printable).join('\n  - '));
  }
}

/** The input is valid, but the command refuses to carry it out. */
export class Refused extends UserError {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
