import { agentPrompt, promptTokens } from '../../hosts/outheis/prompt';
import {
  filesFor,
  NICKNAMES,
  NO_SYSTEM_LAYER,
  type Outheis,
  readersOf,
  ROLES,
  type StoreFile,
} from '../../hosts/outheis/stores';
import { countProblems } from '../../lint/policy';
import { parseStructure } from '../../markdown/sections';
import { estimateTokens } from '../../prose/tokens';
import type { OutheisRow, OutheisTree } from '../../protocol/tree';
import { findingsOf } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';

function rowOf(view: AgentView, own: StoreFile, siblings: readonly StoreFile[]): OutheisRow {
  const { files, lintOptions } = view;
  const titlesOf = ({ file }: StoreFile): string[] =>
    parseStructure(files.source(file).text)
      .sections.filter(({ heading }) => heading.depth > 1)
      .map(({ title }) => title);
  const systemTitles = siblings
    .filter(({ layer }) => layer === 'system')
    .flatMap(titlesOf)
    .map((title) => title.toLowerCase());
  return {
    ...own,
    tokens: estimateTokens(files.source(own.file).text, lintOptions.tokenizer),
    refines: own.layer === 'user' ? titlesOf(own).filter((title) => systemTitles.includes(title.toLowerCase())) : [],
    problems: countProblems(findingsOf(view.project, own.file)),
  };
}

export function outheisTree(view: AgentView, outheis: Outheis): OutheisTree {
  return {
    note: outheis.systemDir ? undefined : NO_SYSTEM_LAYER,
    agents: ROLES.map((role) => ({
      role,
      nickname: NICKNAMES[role],
      tokens: promptTokens(agentPrompt(view.files, outheis, role), view.lintOptions.tokenizer),
      files: (['skills', 'rules', 'memory'] as const)
        .map((store) => filesFor(outheis, role, store))
        .flatMap((siblings) => siblings.map((own) => rowOf(view, own, siblings))),
    })),
    unloaded: outheis.all
      .filter((own) => own.layer === 'user' && readersOf(outheis, own).length === 0)
      .map((own) => rowOf(view, own, [])),
  };
}
