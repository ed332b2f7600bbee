import { defineRule } from '../../../lint/rule';
import type { SetupContext } from './context';

export const disabledPlugin = defineRule<SetupContext>({
  id: 'disabled-plugin',
  severity: 'info',
  target: 'claude-code',
  why: 'Names the setting that turns a plugin off.',
  check({ problems, report }) {
    for (const { json, id, name } of problems.filter((problem) => problem.kind === 'disabled')) {
      report(
        json.locate(['enabledPlugins', id]),
        `The plugin "${name}" is disabled here, so none of its skills load. Set this to true to get them.`,
      );
    }
  },
});
