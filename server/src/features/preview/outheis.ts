import { UserError } from '../../base/errors';
import { spanOfMatch } from '../../base/span';
import { listOf } from '../../base/wording';
import { agentPrompt, PLACEHOLDER, promptTokens } from '../../hosts/outheis/prompt';
import { NICKNAMES, NO_SYSTEM_LAYER, ROLES } from '../../hosts/outheis/stores';
import type { Preview } from '../../protocol/preview';
import type { AgentView } from '../../workspace/project';

export function agentPreview(view: AgentView, name: string): Preview {
  const {
    files,
    lintOptions,
    project: { outheis },
  } = view;
  const role = ROLES.find((each) => each === name || NICKNAMES[each] === name);
  if (!role) throw new UserError(`outheis has no agent "${name}". Its agents are ${listOf(ROLES)}.`);
  if (!outheis)
    throw new UserError(
      'There are no outheis files: none under ~/.outheis/human, and no package in the project or at --outheis-dir.',
    );
  const text = agentPrompt(files, outheis, role);
  const note = "A placeholder for text from outheis's code. It is not counted.";
  return {
    text,
    marks: [...text.matchAll(PLACEHOLDER)].map((match) => ({ ...spanOfMatch(match), kind: 'placeholder', note })),
    tokens: promptTokens(text, lintOptions.tokenizer),
    notes:
      outheis.systemDir || role === 'relay'
        ? []
        : [{ title: 'The system files were not found', text: NO_SYSTEM_LAYER, isWarning: true }],
    commands: [],
  };
}
