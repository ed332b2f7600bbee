import { defineRule } from '../rule';

/** These findings are made while the catalog reads settings files and manifests. */
export const jsonFileRules = [
  defineRule({
    id: 'invalid-settings',
    severity: 'error',
    target: 'claude-code',
    why: 'Claude Code drops a whole settings file that is not strict JSON, or in which a known key has a wrong value.',
  }),
  defineRule({
    id: 'broken-plugin',
    severity: 'error',
    target: 'claude-code',
    why: 'Invalid JSON, a bad `name` or a path without `./` in the manifest drops the whole plugin. A missing path drops that part.',
  }),
  defineRule({
    id: 'misplaced-manifest',
    severity: 'warning',
    target: 'claude-code',
    why: "Claude Code reads only `.claude-plugin/plugin.json`. A `plugin.json` at the plugin's root is ignored.",
  }),
  defineRule({
    id: 'manifest-schema',
    severity: 'warning',
    target: 'claude-code',
    why: 'A value in `plugin.json` or `marketplace.json` has the wrong shape, so validating or installing the plugin can fail.',
  }),
  defineRule({
    id: 'disabled-plugin',
    severity: 'info',
    target: 'claude-code',
    why: 'Names the setting that turns a plugin off.',
  }),
  defineRule({
    id: 'invalid-config',
    severity: 'error',
    why: "skillwright's own configuration or baseline cannot be used as written. The editor goes on with the defaults; the command line stops.",
  }),
];
