import path from 'node:path';
import { messageOf, UserError } from '../../../base/errors';
import { spanAt } from '../../../base/span';
import { asList, asNumber, asRecord, asString, asStrings, type Values } from '../../../base/values';
import { parseYaml } from '../../../base/yaml';
import { type Entry, hasFolder, type SkillEntry } from '../../../catalog/model';
import { bareName } from '../../../catalog/names';
import type { FileStore } from '../../../platform/file-store';
import { readJsonFile } from '../../../platform/json-file';
import { isInside } from '../../../platform/paths';
import type { AgentView } from '../../../workspace/project';
import { EXPORT_TAG, READING_TOOLS, type RunnableCase, skillTagOf } from './case';

const MOST_RUNS = 50;

function mappingIn(file: string, text: string): Values {
  const { value, error } = parseYaml(text, { uniqueKeys: true });
  if (error) throw new UserError(`${file} cannot be read: its YAML is not valid.`);
  return asRecord(value);
}

function markdownIn(files: FileStore, file: string): { fields: Values; body: string } {
  const text = files.source(file).text.replaceAll('\r\n', '\n');
  const [whole = '', yaml = ''] = /^---[ \t]*\n([^]*?)^---[ \t]*$/m.exec(text.startsWith('---') ? text : '') ?? [];
  return { fields: mappingIn(file, yaml), body: text.slice(whole.length).trim() };
}

function gradersIn(files: FileStore, folder: string): Values[] {
  const names = files.list(folder).map(({ name }) => name);
  return names
    .filter((name) => name.endsWith('.md'))
    .sort()
    .map((name) => {
      const { fields, body } = markdownIn(files, path.join(folder, name));
      const bodyKey = fields.type === 'regex' ? 'pattern' : 'criteria';
      return { name: path.basename(name, '.md'), ...(body && { [bodyKey]: body }), ...fields };
    });
}

function readCase(files: FileStore, folder: string, id: string): RunnableCase[] {
  const [promptFile, yamlFile] = [path.join(folder, 'prompt.md'), path.join(folder, 'case.yaml')];
  const yaml = mappingIn(yamlFile, files.source(yamlFile).text);
  const { fields, body } = markdownIn(files, promptFile);
  const { name, tags, runs, ...execution } = { ...yaml, ...asRecord(yaml.execution), ...fields } as Values;
  if (asStrings(tags).includes(EXPORT_TAG)) return [];
  const file = body ? promptFile : yamlFile;
  const prompt = body || asString(execution.prompt);
  if (!prompt) throw new UserError(`The case in ${folder} has no prompt.`);
  const { scaffold_script: script, ...context } = asRecord(yaml.context);
  const scaffold = asString(script) && path.resolve(folder, String(script));
  if (scaffold && !isInside(path, folder, scaffold))
    throw new UserError(`The scaffold script of ${file} is outside its case's folder.`);
  const count = asNumber(runs);
  return [
    {
      id: asString(name) ?? id,
      prompt,
      allow: asStrings(execution.allowed_tools).filter((tool) => !READING_TOOLS.includes(tool)),
      file,
      span: spanAt(0, 0),
      pluginEval: {
        graders: [...asList(yaml.graders).map(asRecord), ...gradersIn(files, path.join(folder, 'graders'))],
        execution,
        runs: count && Math.min(count, MOST_RUNS),
        scaffold,
        unsupported: Object.keys(context),
      },
    },
  ];
}

export const isCaseFolder = (files: FileStore, folder: string): boolean =>
  files.list(folder).some(({ name }) => name === 'prompt.md' || name === 'case.yaml');

/** A case is a folder at any depth. What is below it is its own. */
function casesBelow(files: FileStore, root: string, id = ''): RunnableCase[] {
  const folder = path.join(root, id);
  if (id && isCaseFolder(files, folder)) return readCase(files, folder, id);
  return files
    .list(folder)
    .filter(({ kind, isLink, name }) => kind === 'folder' && !isLink && (id || !['results', 'mocks'].includes(name)))
    .flatMap(({ name }) => casesBelow(files, root, id ? `${id}/${name}` : name));
}

/** Where `claude plugin eval` looks for this skill's cases. */
export function evalFolderOf(files: FileStore, { plugin, baseDir }: SkillEntry): string {
  if (!plugin) return path.join(baseDir, 'evals');
  const manifest = plugin.manifestFile ? readJsonFile(files, plugin.manifestFile) : undefined;
  const named = path.resolve(plugin.root, asString(asRecord(manifest?.values.experimental).evals) ?? 'evals');
  return isInside(path, plugin.root, named) ? named : path.join(plugin.root, 'evals');
}

function isAbout({ command }: Entry, { type, tool, input_match: pattern }: Values): boolean {
  if (type !== 'tool_used' || tool !== 'Skill' || typeof pattern !== 'string') return false;
  try {
    return [command, bareName(command)].some((skill) => new RegExp(pattern).test(JSON.stringify({ skill })));
  } catch (error) {
    throw new UserError(`A grader's input_match cannot be used: ${messageOf(error)}`);
  }
}

/** "It loads" and "it does not load" become our activation level, which knows the repair. */
function withExpectation(each: RunnableCase, entry: Entry): RunnableCase {
  const { graders } = each.pluginEval!;
  const isPlain = ({ min = 1, max }: Values): boolean => (min === 1 && max === undefined) || (min === 0 && max === 0);
  const own = graders.find((grader) => isAbout(entry, grader) && isPlain(grader));
  if (!own) return each;
  const pluginEval = { ...each.pluginEval!, graders: graders.filter((grader) => grader !== own) };
  return { ...each, expect: own.max === 0 ? 'not-loaded' : 'loaded', pluginEval };
}

/** The skills of the same plugin, the given one included. */
const siblingsOf = ({ catalog }: AgentView, { plugin }: Entry): Entry[] =>
  plugin ? catalog.entries.filter(hasFolder).filter((each) => each.plugin?.root === plugin.root) : [];

/** What earlier exports wrote for this skill, or for one that has since been renamed or removed. */
export function exportedCaseFiles(view: AgentView, entry: SkillEntry): string[] {
  const { files } = view;
  const folder = evalFolderOf(files, entry);
  const others = siblingsOf(view, entry).filter(({ file }) => file !== entry.file);
  return files
    .list(folder)
    .map(({ name }) => path.join(folder, name, 'case.yaml'))
    .filter((file) => {
      const { tags: written, graders } = asRecord(parseYaml(files.source(file).text, { uniqueKeys: true }).value);
      const tags = asStrings(written);
      // An export without a skill's tag names the skill in its first grader.
      const isOf = (skill: Entry): boolean =>
        tags.includes(skillTagOf(skill)) || (tags.length === 1 && isAbout(skill, asRecord(asList(graders)[0])));
      return tags.includes(EXPORT_TAG) && !others.some(isOf);
    });
}

/** A plugin's case goes to the first of its skills that a grader names, or else to its first skill. */
export function pluginEvalCases(view: AgentView, entry: SkillEntry): RunnableCase[] {
  const { files } = view;
  const cases = casesBelow(files, evalFolderOf(files, entry));
  if (cases.length === 0) return [];
  const siblings = siblingsOf(view, entry);
  const ownerOf = ({ pluginEval }: RunnableCase): Entry =>
    siblings.find((sibling) => pluginEval!.graders.some((grader) => isAbout(sibling, grader))) ?? siblings[0] ?? entry;
  return cases.filter((each) => ownerOf(each).file === entry.file).map((each) => withExpectation(each, entry));
}
