import { defineRule } from '../../../lint/rule';
import type { SetupContext } from './context';

export const disabledPlugin = defineRule<SetupContext>({
  id: 'disabled-plugin',
  severity: 'info',
  target: 'claude-code',
  why: 'A setting disables a plugin, so none of its skills load.',
  check({ problems, report }) {
    for (const { json, id, name } of problems.filter((problem) => problem.kind === 'disabled')) {
      report(
        json.locate(['enabledPlugins', id]),
        `The plugin "${name}" is disabled here, so none of its skills load. Set the value to true to enable it.`,
      );
    }
  },
});
