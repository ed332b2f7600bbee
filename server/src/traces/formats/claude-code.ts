import { anyOf } from '../../base/patterns';
import { asList, asRecord, asString, asStrings, type Values } from '../../base/values';
import { BUILT_IN_COMMANDS } from '../../hosts/claude-code/facts';
import { textOf, typedCommand } from '../messages';
import { newTurn, traceOfTurn, type Turn } from '../steps';
import { clip, clipValues, numberOf, timeOf, type ToolCall, type TraceBuilder, type TraceFormat } from '../trace';

/** Messages in the user's role that the user did not write. */
const FROM_THE_HOST = anyOf([
  /^\s*<(?:local-command-|system-reminder|task-notification|bash-(?:input|stdout|stderr)|ide_)/,
  /^\s*(?:\[Request interrupted|Caveat: |Base directory for this skill: )/,
]);

/** Saved entries say so in one of two fields, and the stream in a third. */
const isOfSubagent = ({ isSidechain, agentId, parent_tool_use_id: parent }: Values): boolean =>
  Boolean(isSidechain ?? agentId ?? parent);

/**
 * The same for each copy of a call, which a resumed session repeats. Anthropic's ids are unique, but a gateway may
 * number the calls of each session or each turn from the start, so its ids count only together with their entry.
 */
export function callKey({ uuid, timestamp }: Values, id: string): string {
  return /^toolu_\w{20}/.test(id) ? id : `${asString(uuid ?? timestamp) ?? ''} ${id}`;
}

/**
 * Reads saved transcripts and stream-json, which share their messages. A subagent's file is added after its transcript.
 */
class Session implements TraceBuilder {
  private readonly turns: Turn[] = [];
  private readonly calls = new Map<unknown, ToolCall>();
  private readonly callKeys = new Set<string>();
  private current?: Turn;

  constructor(private readonly isWhole = false) {}

  add(record: Values): void {
    const { type, subtype } = record;
    if (type === 'system' && subtype === 'init') {
      Object.assign(this.current ?? this.begin(), { id: record.session_id, model: record.model });
      this.log(record);
    } else if (type === 'result') this.end(record);
    else if (type === 'assistant') this.addAssistant(record);
    else if (type === 'user') this.addUser(record);
  }

  finish(): ReturnType<TraceBuilder['finish']> {
    const isRealTurn = ({ prompt, calls, answer, typed }: Turn): boolean =>
      calls.length > 0 || answer !== null || !prompt?.startsWith('/') || typed.length > 0;
    return this.turns.filter(isRealTurn).map((turn) => traceOfTurn('claude-code', turn));
  }

  private log(record: Values, turn = this.current): void {
    if (this.isWhole && turn) (turn.log ??= []).push(JSON.stringify(record));
  }

  /** A subagent's entries are read last, and belong to the turn in which they were written. */
  private turnOf(record: Values): Turn | undefined {
    const at = record.sessionId && isOfSubagent(record) ? timeOf(record.timestamp) : undefined;
    return (at ? this.turns.findLast(({ time }) => (timeOf(time) ?? 0) <= at) : undefined) ?? this.current;
  }

  private begin(fields?: Partial<Turn>): Turn {
    this.turns.push((this.current = newTurn(fields)));
    return this.current;
  }

  private end(record: Values): void {
    const { is_error: isError, subtype, result, total_cost_usd: cost, errors } = record;
    const turn = this.current ?? this.begin();
    this.log(record);
    turn.costUsd = numberOf(cost);
    // Running out of turns is something that the agent did; all other errors happened to it.
    if (isError && subtype !== 'error_max_turns')
      turn.error = asString(result) || asStrings(errors).join(' ') || String(subtype);
    else turn.answer ??= asString(result) ?? null;
    this.current = undefined;
  }

  private addAssistant(record: Values): void {
    const { content, model } = asRecord(record.message);
    const isSubagent = isOfSubagent(record);
    const at = record.sessionId ? timeOf(record.timestamp) : undefined;
    const turn = this.turnOf(record) ?? this.begin();
    this.log(record, turn);
    for (const { type, id, name, input } of asList(content).map(asRecord)) {
      const key = callKey(record, asString(id) ?? '');
      if (type !== 'tool_use' || (id && this.callKeys.has(key) && record.sessionId)) continue;
      this.callKeys.add(key);
      const values = asRecord(input);
      const call = { name: asString(name) ?? '', input: this.isWhole ? values : clipValues(values), failed: false, at };
      turn.calls.push(call);
      this.calls.set(id, call);
    }
    if (isSubagent || model === '<synthetic>') return;
    turn.answer = textOf(content) || turn.answer;
    turn.model ??= asString(model);
  }

  private addUser(record: Values): void {
    const { content } = asRecord(record.message);
    const results = asList(content)
      .map(asRecord)
      .filter(({ type }) => type === 'tool_result');
    for (const result of results)
      Object.assign(this.calls.get(result.tool_use_id) ?? {}, {
        failed: result.is_error === true,
        output: clip(textOf(result.content)),
      });
    if (results.length > 0 || isOfSubagent(record) || record.isMeta || record.isSynthetic)
      this.log(record, this.turnOf(record));
    if (results.length > 0 || isOfSubagent(record) || record.isCompactSummary) return;
    if (asRecord(record.origin).kind === 'task-notification') return;

    const texts = (Array.isArray(content) ? content : [content]).map((block) => textOf([block]));
    const turn = this.current;
    if (record.isMeta || record.isSynthetic) {
      // A typed name that is also a built-in's proves to be a skill by the text that follows it.
      const followsCommand = turn?.prompt?.startsWith('/') && turn.calls.length === 0 && turn.typed.length === 0;
      if (followsCommand && texts[0]?.startsWith('Base directory'))
        turn!.typed.push(turn!.prompt!.slice(1).split(' ')[0]!);
      return;
    }
    if (texts[0]?.startsWith('<local-command-stdout>') && turn?.calls.length === 0 && turn.answer === null)
      turn.typed.length = 0;
    const text = texts.filter((each) => each && !FROM_THE_HOST.test(each)).join('\n');
    if (!text) return;
    const command = typedCommand(text);
    const fields = {
      prompt: command?.typed ?? text,
      typed: command && !BUILT_IN_COMMANDS.includes(command.name) ? [command.name] : [],
      time: asString(record.timestamp),
    };
    if (turn?.prompt === null && turn.calls.length === 0) Object.assign(turn, fields);
    else this.begin({ ...fields, id: asString(record.uuid) });
  }
}

export const claudeCodeFormat: TraceFormat = {
  name: 'claude-code',
  accepts: ({ type, subtype, message }) =>
    ((type === 'user' || type === 'assistant') && 'content' in asRecord(message)) ||
    (type === 'system' && subtype === 'init') ||
    (type === 'result' && subtype !== undefined),
  start: (isWhole) => new Session(isWhole),
};
