import { pathToFileURL } from 'node:url';
import { version } from '../../../../package.json';
import { ruleHelp, RULES, type CheckReport, type RuleFacts } from '../../api';
import type { Severity } from '../../base/finding';
import { capitalise } from '../../base/wording';
import { repositoryPath } from '../paths';
import { printJson } from '../terminal';

const levelOf = (severity: Severity): string => (severity === 'info' ? 'note' : severity);

const uriOf = (file: string): string =>
  repositoryPath(file)?.toWellFormed().split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(file).href;

/** In a SARIF message, square brackets make a link. */
const asMessage = (text: string): string => text.replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]');

function descriptorOf(rule: RuleFacts): object {
  const { id, why, severity } = rule;
  return {
    id,
    shortDescription: { text: capitalise(id.replaceAll('-', ' ')) },
    fullDescription: { text: why },
    help: { text: why, markdown: ruleHelp(rule) },
    defaultConfiguration: { level: levelOf(severity) },
  };
}

export function sarif({ diagnostics, hashOf }: CheckReport): void {
  const occurrences = new Map<string, number>();
  const results = diagnostics.map(({ file, line, column, endLine, endColumn, rule, severity, message }, index) => {
    const hash = hashOf(index);
    occurrences.set(hash, (occurrences.get(hash) ?? 0) + 1);
    const region = { startLine: line, startColumn: column, endLine, endColumn };
    return {
      ruleId: rule,
      level: levelOf(severity),
      message: { text: asMessage(message) },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
      // GitHub's code scanning reads only the fingerprint of this name.
      partialFingerprints: { primaryLocationLineHash: `${hash}:${occurrences.get(hash)}` },
    };
  });
  const driver = { name: 'skillwright', version, rules: RULES.map(descriptorOf) };
  const run = { tool: { driver }, columnKind: 'utf16CodeUnits', results };
  printJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}
