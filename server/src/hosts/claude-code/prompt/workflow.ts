import { asList, asRecord, asString } from '../../../base/values';
import type { Invocation } from '../../../catalog/invocation';
import type { ClaudeEntry } from '../catalog/model';
import { pluginProse } from '../escaping';

function phaseLine(phase: unknown): string[] {
  const [title, detail] = [asRecord(phase).title, asRecord(phase).detail].map(asString);
  if (title === undefined) return [];
  return [detail ? `- ${title}: ${detail}` : `- ${title}`];
}

/** Typing a workflow's name does not send its script. It asks the model to call the Workflow tool. */
export function workflowInvocation({ command, skill, plugin }: ClaudeEntry, args: string): Invocation {
  const phases = asList(skill.values.phases).flatMap(phaseLine);
  const about = [skill.description, skill.whenToUse, phases.length > 0 ? ['Phases:', ...phases].join('\n') : '']
    .filter(Boolean)
    .join('\n\n');
  const input = `name: ${JSON.stringify(command)}${args ? `, args: ${JSON.stringify(args)}` : ''}`;
  const text = `Run the "${command}" workflow.\n\n${plugin ? pluginProse(about) : about}\n\nInvoke: Workflow({ ${input} })`;
  const prompt = { text, marks: [] };
  return {
    prompt,
    commands: [],
    notes: () => [],
    refusal: () => undefined,
    runCommands: () => Promise.resolve(prompt),
  };
}
