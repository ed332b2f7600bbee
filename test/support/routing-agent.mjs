// Stands in for `claude`: it loads the staged skill whose description shares the most long words with the prompt.
// Usage: routing-agent.mjs SCRIPT ARGUMENT... The script is a JSON file with these optional fields:
// `cases` and `descriptions` answer those questions, `printed` has the whole output for some prompts, `hangsOn` is a
// prompt that gets no answer, and `cost` is that of a run. Each call is logged in SCRIPT.log.
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';

const [scriptFile, ...args] = process.argv.slice(2);
const script = JSON.parse(fs.readFileSync(scriptFile, 'utf8'));
const prompt = await text(process.stdin);
const print = (record) => console.log(JSON.stringify(record));
const wordsOf = (words) => new Set(words.toLowerCase().match(/\p{L}{5,}/gu));
fs.appendFileSync(`${scriptFile}.log`, `${JSON.stringify({ prompt, args })}\n`);

function sharedWords(skill) {
  const { description } = parse(fs.readFileSync(`.claude/skills/${skill}/SKILL.md`, 'utf8').split(/^---$/m)[1]);
  return [...wordsOf(description)].filter((word) => wordsOf(prompt).has(word)).length;
}

if (args.includes('--json-schema')) {
  const [asked] = JSON.parse(args[args.indexOf('--json-schema') + 1]).required;
  print({ structured_output: script[asked], result: 'I would rather not.' });
} else if (prompt === script.hangsOn) await sleep(30_000);
else if (script.printed?.[prompt]) console.log(script.printed[prompt]);
else {
  const [skill] = fs.readdirSync('.claude/skills').sort((a, b) => sharedWords(b) - sharedWords(a));
  if (sharedWords(skill) > 0) {
    print({
      type: 'assistant',
      message: { content: [{ type: 'tool_use', id: '1', name: 'Skill', input: { skill } }] },
    });
    // As with the real agent, the cost comes later than the call.
    if (script.cost) await sleep(300);
  }
  print({ type: 'result', subtype: 'success', result: 'Done.', total_cost_usd: script.cost ?? 0 });
}
