// Claude Code, as it was recorded (see docs/claude-code.md). `catalog/` decides what loads, `plugins/` validates and
// loads plugins, and `publishing/` works out what users get when they install them. `prompt/` builds the text that the
// model sees, and `shell/` decides whether an injected command is allowed. `rules/` reports what these find.
import schema from '../../../../schemas/claude-code-skill.schema.json';
import { claudeCodeSkill } from '../../base/schemas/validators.generated.mjs';
import { frontmatterSchema } from '../../skill/schema';
import { CLAUDE_CODE_KEYS } from '../common/placeholders';
import type { Agent } from '../host';
import { buildCatalog } from './catalog/catalog';
import { conflictsOf } from './catalog/conflicts';
import { explainStatus, explainSubagent, whyUnlisted } from './catalog/explain';
import { type ClaudeCatalog, type ClaudeEntry, statusOf } from './catalog/model';
import { brokenPlugins, invokedBy, isBuiltIn, typeableCommands } from './catalog/visibility';
import { looseEntry } from './catalog/workspace-entries';
import { documentsOf } from './documents';
import { effectOf, UNUSED_FIELDS } from './effects';
import { HOST, HOST_VERSION } from './facts';
import { effectiveDescription, readSkill } from './frontmatter';
import { layout } from './layout';
import { paths } from './paths';
import { invocationOf, resolveInput } from './prompt/invocation';
import { listingOf } from './prompt/listing';
import { install } from './publishing/route';
import { checkSetup, SETUP_RULES, SKILL_RULES } from './rules';
import { staleRelatedSkill } from './rules/stale-skill-name';
import { subagentChecks } from './rules/subagent-checks';
import { unknownSkillInDocument } from './rules/unknown-skill';
import { unsetVariable } from './rules/unset-variable';
import { templating } from './templating';

export const claudeCode: Agent<ClaudeEntry, ClaudeCatalog> = {
  id: 'claude-code',
  name: 'Claude Code',
  version: HOST_VERSION,
  tokensKeptByCompaction: HOST.tokensKeptByCompaction,

  schema: frontmatterSchema(schema, claudeCodeSkill),
  usualKeys: CLAUDE_CODE_KEYS,
  effectOf,
  paths,
  rules: SKILL_RULES,
  referenceRules: [unsetVariable, unknownSkillInDocument, staleRelatedSkill],
  setupRules: SETUP_RULES,
  layout,
  templating,
  route: { id: 'claude-code', name: 'Claude Code', version: HOST_VERSION, install },
  supportedFields: CLAUDE_CODE_KEYS.filter((key) => !UNUSED_FIELDS.includes(key)),

  read: readSkill,
  catalog: buildCatalog,
  looseEntry,
  checkSetup,
  subagentChecks,
  documentsOf,
  descriptionOf: (skill) => effectiveDescription(skill, ''),
  availabilityOf: (entry, show) => ({
    status: statusOf(entry),
    reason: explainStatus(entry, show),
    invokedBy: invokedBy(entry),
  }),
  summaryOf: (catalog) => ({
    conflicts: conflictsOf(catalog),
    commands: typeableCommands(catalog),
    brokenPlugins: brokenPlugins(catalog),
  }),
  isBuiltIn,
  listing: listingOf,
  whyUnlisted,
  subagents: {
    intro: 'Available agent types for the Agent tool:\n',
    lineOf: ({ name, description, tools }) => `- ${name}: ${description} (Tools: ${tools})`,
    explain: explainSubagent,
  },
  resolve: resolveInput,
  invocation: invocationOf,
};
