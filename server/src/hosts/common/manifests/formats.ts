// What each vendor requires of its manifests, as recorded with its own program. Claude Code's are checked by its host.
import type { ValidateFunction } from 'ajv';
import type { Violation } from '../../../base/schemas/validate';
import * as schemas from '../../../base/schemas/validators.generated.mjs';
import type { Manifest, ManifestFormat } from '../../../components/manifests';

export interface FileFormat {
  /** The subject of a sentence about what happens to the file. */
  readonly reader: string;
  readonly schema?: ValidateFunction;
  /** Whether a violation makes the install fail. Without this, none does. */
  readonly isFatal?: (violation: Violation) => boolean;
  /** What it does if `skills` has a wrong value. */
  readonly onWrongSkills?: 'searches-default' | 'installs-none';
  /** The keys besides `pathKeys` without which a part of the plugin is silently lost. */
  readonly otherVitalKeys?: readonly string[];
  /** It installs the plugin even if the file is not JSON, as if there were no manifest. */
  readonly skipsInvalidJson?: boolean;
  /** The keys that hold paths in the plugin. A dot leads into a map. */
  readonly pathKeys?: readonly string[];
  /** Set for a marketplace whose installer is not modeled, so that nothing else checks that its sources exist. */
  readonly checksSources?: boolean;
}

const always = (): boolean => true;

type Formats = Partial<Record<ManifestFormat, Partial<Record<Manifest['kind'], FileFormat>>>>;

export const FORMATS = {
  codex: {
    plugin: {
      reader: 'Codex',
      schema: schemas.codexPlugin,
      isFatal: ({ path }) => path.length > 0 && path[0] !== 'skills',
      onWrongSkills: 'searches-default',
      otherVitalKeys: ['name', 'skills', 'commands'],
      pathKeys: ['mcpServers', 'hooks', 'apps', 'interface.logo', 'interface.composerIcon', 'interface.screenshots'],
    },
    marketplace: { reader: 'Codex', schema: schemas.codexMarketplace, isFatal: always },
  },
  copilot: {
    plugin: {
      reader: 'Copilot CLI',
      schema: schemas.copilotPlugin,
      skipsInvalidJson: true,
      onWrongSkills: 'installs-none',
      otherVitalKeys: ['skills'],
      pathKeys: ['agents', 'commands', 'hooks', 'mcpServers'],
    },
    marketplace: { reader: 'Copilot CLI', schema: schemas.copilotMarketplace, isFatal: always },
  },
  gemini: {
    plugin: {
      reader: 'Gemini CLI',
      schema: schemas.geminiExtension,
      isFatal: ({ path, value }) => path.length === 0 || path[0] === 'name' || (path[0] === 'version' && !value),
      otherVitalKeys: ['mcpServers', 'excludeTools'],
      pathKeys: ['contextFileName'],
    },
  },
  'agent-plugins': {
    plugin: {
      reader: 'An Agent Plugins client',
      schema: schemas.agentPlugin,
      isFatal: ({ kind, path }) => path.length !== 1 || (kind !== 'unknown-key' && path[0] !== 'extensions'),
    },
  },
  cursor: {
    plugin: { reader: 'Cursor', pathKeys: ['skills', 'agents', 'commands', 'rules', 'hooks', 'mcpServers', 'logo'] },
    marketplace: { reader: 'Cursor', checksSources: true },
  },
} satisfies Formats;

export const fileFormatOf = ({ format, kind }: Pick<Manifest, 'format' | 'kind'>): FileFormat | undefined =>
  (FORMATS as Formats)[format]?.[kind];
