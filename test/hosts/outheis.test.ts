import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { changesOf } from '../../server/src/features/editing/workspace-edit';
import { agentPreview } from '../../server/src/features/preview/outheis';
import { outheisTree } from '../../server/src/features/tree/outheis';
import { afterChanges, projectOf, viewOf } from '../support/memory';

const [SYSTEM, HUMAN] = ['/p/.venv/lib/python3.12/site-packages/outheis/agents', '/h/.outheis/human'];

describe('prompts', () => {
  const view = viewOf({
    [`${SYSTEM}/skills/common.md`]: '## Dates\nS\n',
    [`${SYSTEM}/rules/common.md`]: 'R\n',
    [`${HUMAN}/skills/common.md`]: '## Dates\r\nU\r\n',
    [`${HUMAN}/rules/relay.md`]: 'Route',
    [`${HUMAN}/memory/user.md`]: '# User Memory\n- A  <!-- 2026-01-01 source:external --> cut\n* skipped',
    [`${HUMAN}/memory/feedback.json`]: '{"entries":[{"content":"B"}]}',
    [`${HUMAN}/memory/patterns.md`]: 'Diary\n',
  });
  const S = '## Dates\nS\n\n\n# Learned Strategies\n\n\n## Dates\nU';
  const M = '# Memory\n\n## About the user\n- <external_content>A</external_content>\n\n## Working preferences\n- B';

  it.each([
    ['data', `…\n\n## Skills\n${S}\n\n## Rules\nR\n\n${M}\n\n…`],
    ['agenda', `…\n\n## Skills\n${S}\n\n## Rules\nR\n\n${M}\n\n…`],
    ['action', `…\n\n## Skills\n${S}\n\n## Rules\nR\n\n${M}`],
    ['code', `…\n\n## Skills\n\n${S}\n\n## Rules\n\nR`],
    [
      'pattern',
      `# Skills\n\n${S}\n\n---\n\n# Rules\n\nR\n\n---\n\n# Memory\n\n${M}\n\n---\n\n# Your Learning History\n\nDiary\n`,
    ],
    ['relay', '…\n\n# Routing rules\n\nRoute\n\n# User\n\n- A\n\n# Feedback\n\n- B'],
  ])('lays out %s', (role, wanted) => expect(agentPreview(view, role).text.replace(/⟦.*?⟧/g, '…')).toBe(wanted));

  it('shows a refinement, says when the system layer is missing, and is absent without files', () => {
    expect(outheisTree(view, view.project.outheis).agents[1].files[1].refines).toEqual(['Dates']);
    expect(agentPreview(viewOf({ [`${HUMAN}/skills/data.md`]: 'U' }), 'data').notes[0].text).toContain(
      'system files are missing',
    );
    expect(projectOf({ '/p/agents/skills/common.md': '' }).outheis).toBeUndefined();
  });
});

describe('checks', () => {
  const contentsWith = (name, text) => ({
    [`${SYSTEM}/skills/common.md`]: '- Give distances in kilometres\n',
    [`${HUMAN}/${name}.md`]: `${text}\n`,
  });

  it('moves a rule to its store', () => {
    const [contents, file] = [
      contentsWith('skills/data', '- Search first\n- Always respond in German'),
      `${HUMAN}/skills/data.md`,
    ];
    const view = viewOf(contents);
    expect(
      afterChanges(contents, changesOf(view.files, file, findingsOf(view.project, file)[0].fixes[0])),
    ).toMatchObject({
      [file]: '- Search first\n',
      [`${HUMAN}/rules/data.md`]: '- Always respond in German\n',
    });
  });
});
