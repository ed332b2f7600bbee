import type { AskModel } from '../../../base/ask-model';
import { messageOf } from '../../../base/errors';
import { matchesGlob } from '../../../base/glob';
import { asNumber, asRecord, asString, type Values } from '../../../base/values';
import { countOf } from '../../../base/wording';
import type { ToolCall, Trace } from '../../../traces/trace';
import { judgeChecks } from '../judge';
import type { Check } from '../result-checks';
import type { RunFolder } from '../run-folder';

interface Evidence {
  readonly trace: Trace;
  readonly folder?: RunFolder;
  readonly judge?: AskModel;
}

type GraderResult = Omit<Check, 'criterion'>;

const UNSEEN: GraderResult = { evidence: 'The trace does not record what this grader checks.' };

function isCall(wanted: unknown): (call: ToolCall) => boolean {
  const { tool = wanted, input_match: pattern } = asRecord(wanted);
  return ({ name, input }) => name === tool && new RegExp(asString(pattern) ?? '').test(JSON.stringify(input));
}

const createdIn = ({ before, after }: RunFolder): string[] =>
  after.map(({ name }) => name).filter((name) => !before.some((file) => file.name === name));

function textOfTarget(target: unknown, { trace, folder }: Evidence): string | undefined {
  if (target === undefined || target === 'last_message') return trace.answer ?? '';
  if (target === 'trace') return trace.log?.join('\n') ?? JSON.stringify({ calls: trace.tools, answer: trace.answer });
  if (target === 'files') return folder && createdIn(folder).join('\n');
  const wanted = asString(asRecord(target).path)?.replace(/^\.\//, '');
  if (!folder || !wanted) return undefined;
  return Buffer.from(folder.after.find(({ name }) => name === wanted)?.content ?? []).toString();
}

const GRADERS: Record<string, (grader: Values, evidence: Evidence) => GraderResult | Promise<GraderResult>> = {
  tool_used(grader, { trace }) {
    const count = trace.tools.filter(isCall(grader)).length;
    const passed = count >= (asNumber(grader.min) ?? 1) && count <= (asNumber(grader.max) ?? Infinity);
    return { passed, evidence: `${String(grader.tool)} had ${countOf(count, 'matching call')}.` };
  },
  tool_order({ before, after }, { trace }) {
    const first = trace.tools.findIndex(isCall(before));
    return { passed: first >= 0 && first < trace.tools.findIndex(isCall(after)) };
  },
  regex({ pattern, flags, target, match }, evidence) {
    const text = textOfTarget(target, evidence);
    if (text === undefined) return UNSEEN;
    const expression = new RegExp(String(pattern), `${asString(flags)?.replace('g', '') ?? ''}g`);
    const count = [...text.matchAll(expression)].length;
    // Other formats keep only a summary, which can show that a text occurs, but not that it does not.
    if (target === 'trace' && !evidence.trace.log && count === 0) return UNSEEN;
    const exact = /^count:(\d+)$/.exec(asString(match) ?? '')?.[1];
    const passed = exact ? count === Number(exact) : count > 0 !== (match === 'not_contains');
    return { passed, evidence: `${String(expression)} was found ${countOf(count, 'time')}.` };
  },
  file_exists({ path, exists = true }, { folder }) {
    return folder ? { passed: createdIn(folder).some((name) => matchesGlob(name, [String(path)])) === exists } : UNSEEN;
  },
  async llm({ criteria, focus }, evidence) {
    const answer = textOfTarget(focus, evidence);
    if (answer === undefined) return UNSEEN;
    // The judge sees what the grader focuses on, and nothing else.
    const seen = { ...evidence.trace, tools: [], answer };
    const [check] = await judgeChecks({ criteria: [String(criteria)] }, seen, evidence.judge);
    return check!;
  },
};

async function outcomeOf(grader: Values, evidence: Evidence): Promise<GraderResult> {
  const type = String(grader.type);
  if (!Object.hasOwn(GRADERS, type)) return { evidence: `Graders of the type "${type}" are not supported.` };
  try {
    return await GRADERS[type]!(grader, evidence);
  } catch (error) {
    return { evidence: messageOf(error) };
  }
}

/** A grader that we lack, or that cannot be used, leaves its check not graded. */
export async function graderChecks(graders: readonly Values[], evidence: Evidence): Promise<Check[]> {
  if (graders.length === 0) return [];
  const { tools, log } = (await evidence.trace.readWhole?.()) ?? evidence.trace;
  const trace = { ...evidence.trace, tools, log };
  const checks: Check[] = [];
  for (const grader of graders)
    checks.push({
      ...(await outcomeOf(grader, { ...evidence, trace })),
      criterion: asString(grader.name) ?? String(grader.type),
    });
  return checks;
}
