import type { Rule } from '../../../lint/rule';
import { brokenHandler } from './broken-hook';
import type { HookContext } from './context';
import { deadMatcher } from './dead-matcher';
import { unportableHook } from './unportable-hook';
import { unquotedPath } from './unquoted-path';
import { unsetInHook } from './unset-in-hook';

/** These run on hooks wherever they are written: in settings, in a plugin, or in frontmatter. */
export const HOOK_RULES: readonly Rule<HookContext>[] = [
  unsetInHook,
  unquotedPath,
  deadMatcher,
  brokenHandler,
  unportableHook,
];
