import { wordList } from '../../base/patterns';

/** The index of docs/rules.md. A rule that is not listed here appears under "Other". */
export const RULE_TOPICS: Record<string, readonly string[]> = {
  Files: wordList('unreadable-file wrong-encoding link-as-text unportable-file-name'),
  Frontmatter: wordList(`frontmatter-not-read frontmatter-cut invalid-yaml cut-by-comment duplicate-key misspelt-key
    unknown-key invalid-value misspelt-name agent-without-fork`),
  Descriptions: wordList(`missing-description vague-description missing-trigger missing-boundary overlapping-description
    description-too-long oversized-description description-dropped`),
  Instructions: wordList('oversized-body broken-markdown vague-instruction fork-asks-user'),
  'Links, paths and scripts': wordList(`broken-link wrong-folder local-path unused-reference unrunnable-script
    unknown-option unknown-skill`),
  'Skills that do not load': wordList(`ignored-file inactive-skill shadowed-skill replaces-command alias-conflict
    nobody-can-invoke`),
  'Arguments and variables': wordList('accidental-argument skipped-argument plugin-variable unset-variable'),
  'Injected commands': wordList('command-in-example command-not-allowed costly-command failing-command'),
  'Permissions and safety': wordList(`blanket-bash misspelt-tool ineffective-grant unguarded-side-effect secret
    invisible-character`),
  'Hooks, MCP servers and workflows': wordList(`broken-hook dead-matcher unquoted-path unportable-hook broken-server
    dropped-workflow`),
  Subagents: wordList('broken-subagent unknown-subagent missing-tool ignored-in-plugin'),
  'Plugins and publishing':
    wordList(`broken-plugin misplaced-manifest manifest-schema invalid-manifest manifest-mismatch
    ineffective-entry unpublished-skill broken-install lost-on-install disabled-plugin`),
  'Other agents and the portable format': wordList(`not-portable ignored-guard unportable-name name-mismatch strict-yaml
    non-string-value upload-refused`),
  outheis: wordList('disguised-rule bare-fact repeated-line covered-memory unloaded-file skipped-memory-line'),
  'Eval cases': wordList('invalid-eval-case unfinished-eval-case'),
  Settings: wordList('invalid-settings invalid-config'),
};
