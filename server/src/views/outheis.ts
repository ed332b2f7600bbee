import { agentPrompt, PLACEHOLDER } from '../outheis/prompt';
import { AGENTS, filesFor, type Outheis, readersOf, ROLES, type StoreFile } from '../outheis/stores';
import type { Project } from '../project/project';
import type { OutheisRow, OutheisTree, Preview } from '../protocol';
import { scanOutline } from '../skill/outline';
import { spanOfMatch } from '../text/span';
import { estimateTokens } from '../text/tokens';
import { UserError } from '../text/values';
import { listOf } from '../text/wording';
import { countProblems } from './problems';

const NO_SYSTEM_LAYER =
  "The system files are missing: outheis's package is not in this project or its virtual environment. Give its place with --outheis-dir or the setting.";

export function agentPreview(project: Project, name: string): Preview {
  const { outheis, files, lintOptions } = project;
  const role = ROLES.find((each) => each === name || AGENTS[each] === name);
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
    tokens: estimateTokens(text.replace(PLACEHOLDER, ''), lintOptions.tokenizer),
    notes: outheis.systemDir || role === 'relay' ? [] : [{ text: NO_SYSTEM_LAYER, isWarning: true }],
    commands: [],
  };
}

function rowOf(project: Project, own: StoreFile, siblings: readonly StoreFile[]): OutheisRow {
  const { files, lintOptions } = project;
  const titlesOf = ({ file }: StoreFile): string[] =>
    scanOutline(files.source(file).text)
      .sections.filter(({ depth }) => depth > 1)
      .map(({ title }) => title);
  const systemTitles = siblings
    .filter(({ layer }) => layer === 'system')
    .flatMap(titlesOf)
    .map((title) => title.toLowerCase());
  return {
    ...own,
    tokens: estimateTokens(files.source(own.file).text, lintOptions.tokenizer),
    refines: own.layer === 'user' ? titlesOf(own).filter((title) => systemTitles.includes(title.toLowerCase())) : [],
    problems: countProblems(project.findings(own.file)),
  };
}

export function outheisTree(project: Project, outheis: Outheis): OutheisTree {
  return {
    note: outheis.systemDir ? undefined : NO_SYSTEM_LAYER,
    agents: ROLES.map((role) => ({
      role,
      nickname: AGENTS[role],
      tokens: agentPreview(project, role).tokens,
      files: (['skills', 'rules', 'memory'] as const)
        .map((store) => filesFor(outheis, role, store))
        .flatMap((siblings) => siblings.map((own) => rowOf(project, own, siblings))),
    })),
    unloaded: outheis.all
      .filter((own) => own.layer === 'user' && readersOf(outheis, own).length === 0)
      .map((own) => rowOf(project, own, [])),
  };
}
