import type { Effect } from '../../base/finding';

/** A mistake that matters to one of these agents. The first four are also found by the rules for all hosts. */
type PlainMistake =
  | { readonly kind: 'no-frontmatter' | 'invalid-yaml' | 'missing-description' }
  | { readonly kind: 'duplicate-key'; readonly key: string }
  | { readonly kind: 'unreadable' | 'byte-order-mark' | 'not-utf-8' | 'missing-name' }
  | { readonly kind: 'wrong-type'; readonly key: string; readonly expected: 'text' | 'boolean' | 'tools' | 'metadata' }
  | { readonly kind: 'invalid-name'; readonly limit: number; readonly isAsciiOnly?: boolean }
  | { readonly kind: 'long-description'; readonly length: number };

/** What an agent's reader found wrong in a skill's file. Without an `effect`, the agent drops the skill. */
export type Problem = PlainMistake & { readonly effect?: Effect };
