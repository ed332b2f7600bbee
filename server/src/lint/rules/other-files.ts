import { defineRule } from '../rule';

/** These findings are made while other files than skills are read: settings, manifests, eval cases. */
export const otherFileRules = [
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
    id: 'invalid-eval-case',
    severity: 'error',
    why: 'While `evals/cases.yaml` departs from its schema, none of its cases can run.',
  }),
  defineRule({
    id: 'unfinished-eval-case',
    severity: 'info',
    why: 'A case with a `todo` field, or a prompt that starts with TODO, is not run and never counts as passed.',
  }),
  defineRule({
    id: 'invalid-config',
    severity: 'error',
    why: "skillwright's own configuration or baseline cannot be used as written. The editor goes on with the defaults; the command line stops.",
  }),
];
