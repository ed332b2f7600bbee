import { replace } from '../../../base/span';
import { asString } from '../../../base/values';
import { nearMiss } from '../../../base/wording';
import { valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import { agentNames } from '../catalog/visibility';
import { BUILT_IN_AGENTS } from '../facts';
import type { ClaudeContext } from './context';

const MODEL_ALIASES = ['inherit', 'haiku', 'sonnet', 'opus'];

export const misspeltName = defineRule<Pick<ClaudeContext, 'skill' | 'catalog'>>({
  id: 'misspelt-name',
  severity: 'warning',
  target: 'claude-code',
  why: '`agent` and `model` accept any name, so Claude Code does not report a typo in a well-known one.',
  check({ skill, catalog, report }) {
    const suggest = (key: string, known: readonly string[], isRight: (name: string) => boolean): void => {
      const name = asString(skill.values[key]);
      // "Sonnet 4.5" is how a model is shown, not how it is named.
      const shown = known.find((each) => key === 'model' && name?.toLowerCase().startsWith(`${each} `));
      const meant = name && (shown ?? nearMiss(name, known));
      if (!name || !meant || isRight(name)) return;
      const span = valueSpan(skill, key);
      report(span, `There is no ${key} "${name}". Did you mean "${meant}"?`, {
        fixes: [{ title: `Change to "${meant}"`, likely: true, edits: [replace(span, meant)] }],
      });
    };
    suggest('model', MODEL_ALIASES, (name) => MODEL_ALIASES.includes(name.toLowerCase()));
    suggest('agent', BUILT_IN_AGENTS, (name) => !catalog || agentNames(catalog).includes(name));
  },
});
