import type { Command, Redirection, Statement, SyntaxNode, Word, WordPart } from 'unbash';
import { unbash } from './libraries';
import { LIMITS } from './limits';

export interface SimpleCommand {
  /** The program and its arguments, without quotes. */
  readonly words: readonly string[];
  /** The same words as written. */
  readonly written: readonly string[];
  readonly assignments: readonly string[];
  readonly hasGlob: boolean;
}

/** A shell script, reduced to what bears on permissions. */
export interface Script {
  readonly commands: SimpleCommand[];
  readonly reads: string[];
  readonly writes: string[];
  /** A construct whose effect is not known before it runs, such as `$(…)`. */
  dynamic?: { readonly code: string } | { readonly construct: string };
  /** A construct that only a rule for all commands permits. */
  grouping?: string;
  /** A construct that is understood well enough to check, but not well enough to run. */
  unusual?: string;
  isBroken: boolean;
}

function scanParts(script: Script, parts: readonly WordPart[], isInText: boolean): void {
  for (const part of parts) {
    if (part.type === 'DoubleQuoted')
      scanParts(
        script,
        part.parts,
        part.parts.some(({ type }) => type === 'Literal'),
      );
    else if (part.type === 'CommandExpansion' && isInText && part.script) scanStatements(script, part.script.commands);
    else if (part.type === 'SimpleExpansion' && part.text === '$HOME') continue;
    else if (part.type === 'ArithmeticExpansion' && /^\$\(\([\d\s+*/%-]*\)\)$/.test(part.text)) continue;
    else if (part.type !== 'Literal' && part.type !== 'SingleQuoted' && part.type !== 'Glob')
      script.dynamic ??= { code: part.text };
  }
}

function scanWord(script: Script, word: Word): string {
  scanParts(script, word.parts ?? [], false);
  // The host takes a brace for an expansion if a comma or two dots follow anywhere in the word, as in `@{u}..HEAD`.
  if (/^[^'"{]*\{.*(?:,|\.\.)/.test(word.text)) script.dynamic ??= { code: word.text };
  return word.value;
}

function scanRedirect(script: Script, redirect: Redirection): void {
  if (redirect.type === 'HereDoc') script.unusual ??= 'a here-document';
  if (redirect.type === 'HereDoc') return scanParts(script, redirect.body.parts ?? [], false);
  const target = redirect.target ? scanWord(script, redirect.target) : '';
  if (redirect.target && /[*?[]|\$\(|`/.test(redirect.target.text))
    script.unusual ??= 'a redirection to a computed name';
  const isDescriptor = redirect.operator.endsWith('&') && /^(?:\d|-)$/.test(target);
  if (redirect.type === 'HereString' || isDescriptor || target === '/dev/null') return;
  (redirect.operator === '<' ? script.reads : script.writes).push(target);
}

function scanCommand(script: Script, command: Command): void {
  const assignments: string[] = [];
  for (const item of command.prefix) {
    if (item.type !== 'Assignment') continue;
    assignments.push(item.text);
    if (item.value.type === 'Word') scanWord(script, item.value);
    else script.dynamic ??= { code: item.text };
  }
  const all = command.name ? [command.name, ...command.args] : [];
  const words = all.map((item) => {
    if (item.type === 'Word') return scanWord(script, item);
    if (/[$`(]/.test(item.text)) script.dynamic ??= { code: item.text };
    return item.text;
  });
  const hasGlob = all.some((item) => item.type === 'Word' && item.parts?.some(({ type }) => type === 'Glob'));
  for (const redirect of command.redirects) scanRedirect(script, redirect);
  script.commands.push({ words, written: all.map(({ text }) => text), assignments, hasGlob });
}

function scanStatements(script: Script, statements: readonly Statement[]): void {
  for (const statement of statements) {
    if (statement.background) script.grouping ??= 'a background job';
    scanNode(script, statement.command);
  }
}

function scanNode(script: Script, node: SyntaxNode | undefined): void {
  const scanAll = (nodes: readonly (SyntaxNode | undefined)[]): void => nodes.forEach((each) => scanNode(script, each));
  if (!node) return;
  switch (node.type) {
    case 'Command':
      return scanCommand(script, node);
    case 'Pipeline':
      if (node.prefixes.some(({ type }) => type === 'Time')) script.dynamic ??= { code: 'time' };
      return scanAll(node.commands);
    case 'AndOr':
      return scanAll(node.commands);
    case 'CompoundList':
      return scanStatements(script, node.commands);
    case 'If':
      return scanAll([
        node.clause,
        node.then,
        ...node.elif.flatMap((branch) => [branch.clause, branch.then]),
        node.else,
      ]);
    case 'While':
      script.unusual ??= 'a loop';
      return scanAll([node.clause, node.body]);
    case 'Redirected':
      for (const redirect of node.redirects) scanRedirect(script, redirect);
      return scanNode(script, node.command);
    case 'Subshell':
    case 'BraceGroup':
      script.grouping ??= 'a group in brackets';
      return scanNode(script, node.body);
    case 'TestCommand':
      return scanNode(script, node.expression);
    case 'TestUnary':
      if (!/^-[defnrswxzL]$/.test(node.operator)) script.unusual ??= `the test ${node.operator}`;
      scanWord(script, node.operand);
      return;
    case 'For':
      script.dynamic ??= { construct: 'a loop' };
      return scanNode(script, node.body);
    default:
      script.dynamic ??= { construct: 'a compound statement' };
  }
}

export function readScript(text: string): Script {
  const script: Script = { commands: [], reads: [], writes: [], isBroken: text.length > LIMITS.commandChars };
  if (script.isBroken) return script;
  try {
    const parsed = unbash().parse(text);
    scanStatements(script, parsed.commands);
    script.isBroken = (parsed.errors?.length ?? 0) > 0;
  } catch {
    script.isBroken = true; // nested too deeply
  }
  return script;
}
