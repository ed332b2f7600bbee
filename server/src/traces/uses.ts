import path from 'node:path';
import { asList, asRecord, asString, isRecord, type Values } from '../base/values';
import { streamBytes } from '../platform/disk';
import { callKey } from './formats/claude-code';
import { textOf, typedCommand } from './messages';

export interface SkillUse {
  /** A resumed session repeats earlier entries under the same id. */
  readonly id?: string;
  readonly name: string;
  readonly by: 'model' | 'user';
  readonly time?: string;
  /** The folder that the agent was in. */
  readonly cwd?: string;
  /** The folder of the skill that loaded. Command files and forked skills record none. */
  baseDir?: string;
}

export interface SessionUses {
  readonly uses: readonly SkillUse[];
  /** Those of the first and the last entry. */
  readonly times: readonly string[];
  /** The folder in which the session was started. */
  readonly folder?: string;
}

const BASE_DIRECTORY = 'Base directory for this skill: ';
const LINE_FEED = 0x0a;
/** Only a line with one of these is parsed, which leaves out nearly all of a transcript's bulk. */
const SIGNS = ['"Skill"', '<command-name>', BASE_DIRECTORY];

/** As bytes, which are outside the heap. */
async function* linesOf(file: string, onRead: (bytes: number) => void): AsyncGenerator<Buffer[]> {
  let open: Buffer[] = [];
  for await (const chunk of streamBytes(file)) {
    const lines: Buffer[] = [];
    let from = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, from)) {
      lines.push(open.length > 0 ? Buffer.concat([...open, chunk.subarray(from, end)]) : chunk.subarray(from, end));
      open = [];
      from = end + 1;
    }
    open.push(chunk.subarray(from));
    onRead(chunk.length);
    yield lines;
  }
  yield [Buffer.concat(open)];
}

function entryOf(line: Buffer | undefined): Values {
  try {
    return asRecord(JSON.parse(line?.toString().trim() ?? '{}'));
  } catch {
    return {}; // a line that is being written
  }
}

/** The skills that were called or typed in one of Claude Code's transcripts. A call that was refused is no use. */
export async function usesIn(file: string, onRead: (bytes: number) => void): Promise<SessionUses> {
  const uses = new Set<SkillUse>();
  const unanswered = new Map<string, SkillUse>();
  let [first, last]: (Buffer | undefined)[] = [];
  let folder: string | undefined;
  /** By the id of the call, or of the entry in which the name was typed. The skill's text refers back to that. */
  const byOrigin = new Map<unknown, SkillUse>();

  function take(entry: Values): void {
    const { type, message, timestamp, uuid, isSidechain, isMeta } = entry;
    const { content } = asRecord(message);
    const context = { time: asString(timestamp), cwd: asString(entry.cwd) };
    const text = type === 'user' ? textOf(content) : '';
    if (text.startsWith(BASE_DIRECTORY)) {
      const baseDir = text.slice(BASE_DIRECTORY.length).split('\n', 1)[0]!.trim();
      // Where the entry does not refer back, it is taken for the latest use of a skill with its folder's name.
      const use =
        byOrigin.get(entry.sourceToolUseID ?? entry.parentUuid) ??
        [...uses].findLast(({ name }) => name === path.basename(baseDir));
      if (use) use.baseDir ??= baseDir;
      return;
    }
    const typed = !isSidechain && !isMeta ? typedCommand(text) : undefined;
    if (typed) {
      const use: SkillUse = { id: asString(uuid), name: typed.name, by: 'user', ...context };
      uses.add(use);
      if (use.id) byOrigin.set(use.id, use);
    }
    for (const block of asList(content).filter(isRecord)) {
      const { skill, command } = asRecord(block.input);
      const name = block.type === 'tool_use' && block.name === 'Skill' && asString(skill ?? command);
      if (name) {
        const id = asString(block.id);
        const use: SkillUse = { id: id && callKey(entry, id), name: name.replace(/^\//, ''), by: 'model', ...context };
        uses.add(use);
        if (id) for (const calls of [unanswered, byOrigin]) calls.set(id, use);
      } else if (block.type === 'tool_result') {
        const id = String(block.tool_use_id);
        if (block.is_error === true) uses.delete(unanswered.get(id)!);
        unanswered.delete(id);
      }
    }
  }

  for await (const lines of linesOf(file, onRead)) {
    for (const line of lines) {
      if (line.includes('"timestamp"')) [first, last] = [first ?? line, line];
      if (folder === undefined && line.includes('"cwd"')) folder = asString(entryOf(line).cwd);
      if ([...SIGNS, ...unanswered.keys()].some((sign) => line.includes(sign))) take(entryOf(line));
    }
  }
  return { uses: [...uses], folder, times: [first, last].flatMap((line) => asString(entryOf(line).timestamp) ?? []) };
}
