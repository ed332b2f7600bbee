import type { Violation } from '../../../base/schemas/validate';
import type { Span } from '../../../base/span';
import type { Listing } from '../../../catalog/listing';
import type { Entry, Plugin } from '../../../catalog/model';
import type { MetaError } from '../../../components/workflows';
import type { PluginContents } from '../../../components/plugins';
import type { JsonFile, JsonPart } from '../../../platform/json-file';

/** What fails because of a wrong value: the marketplace, the install of one entry, the plugin, or only that value. */
export type Loss = 'marketplace' | 'entry' | 'plugin' | 'value';

export type SourceProblem = 'no-dot' | 'outside' | 'backslash' | 'missing' | 'file' | 'link-leaves';

export type WorkflowDefect = MetaError['kind'] | 'no-name' | 'no-description' | 'built-in' | 'too-large';

/** What was wrong with a settings file or a manifest when the catalog read it. The rules put it into words. */
export type SetupProblem =
  | {
      readonly kind: 'not-json';
      readonly json: JsonFile;
      readonly role: 'settings' | 'plugin-index' | 'manifest' | 'hooks' | 'servers' | 'marketplace';
    }
  | {
      readonly kind: 'wrong-setting';
      readonly json: JsonFile;
      readonly violation: Violation;
      readonly isManaged: boolean;
    }
  | { readonly kind: 'wrong-manifest'; readonly json: JsonFile; readonly violation: Violation; readonly loss: Loss }
  | { readonly kind: 'wrong-hooks'; readonly json: JsonFile; readonly violation: Violation; readonly loss: Loss }
  | { readonly kind: 'bad-path'; readonly part: JsonPart; readonly cause: 'outside' | 'missing' | 'not-a-folder' }
  | {
      readonly kind: 'misplaced-manifest';
      readonly json: JsonFile;
      readonly wanted: string;
    }
  | {
      readonly kind: 'misplaced-part';
      readonly file: string;
      readonly from: string;
      readonly to: string;
      readonly root: string;
    }
  | { readonly kind: 'link-as-text'; readonly file: string; readonly target: string }
  | { readonly kind: 'strict-conflict'; readonly json: JsonFile }
  | { readonly kind: 'not-installed'; readonly json: JsonFile; readonly id: string; readonly isOffered: boolean }
  | { readonly kind: 'disabled'; readonly json: JsonFile; readonly id: string; readonly name: string }
  | { readonly kind: 'missing-plugin-dir'; readonly file: string }
  | { readonly kind: 'missing-dependency'; readonly part: JsonPart; readonly dependency: string }
  | {
      readonly kind: 'foreign-dependency';
      readonly part: JsonPart;
      readonly dependency: string;
      /** The marketplace allows dependencies on that other marketplace. */
      readonly isAllowed: boolean;
    }
  | {
      readonly kind: 'invalid-root-manifest';
      readonly part: JsonPart;
      readonly causeFile: string;
      readonly violation?: Violation;
    }
  | { readonly kind: 'dropped-workflow'; readonly file: string; readonly defect: WorkflowDefect; readonly span: Span }
  | {
      readonly kind: 'dependency-out-of-range';
      readonly part: JsonPart;
      readonly dependency: string;
      readonly version: string;
    }
  | { readonly kind: 'unlisted-files'; readonly part: JsonPart; readonly paths: readonly string[] }
  | { readonly kind: 'reserved-name'; readonly part: JsonPart }
  | { readonly kind: 'bad-source'; readonly part: JsonPart; readonly cause: SourceProblem; readonly meant?: string }
  | { readonly kind: 'entry-hooks-path'; readonly part: JsonPart }
  | { readonly kind: 'entry-with-error'; readonly part: JsonPart; readonly cause: SetupProblem }
  | { readonly kind: 'duplicate-entry'; readonly part: JsonPart }
  | { readonly kind: 'versions-apart'; readonly part: JsonPart; readonly plugin: Plugin }
  | {
      readonly kind: 'unpublished-skills';
      readonly part: JsonPart;
      readonly entries: readonly Entry[];
      /** The plugins that the file publishes. */
      readonly plugins: readonly PluginContents[];
    }
  | { readonly kind: 'forgotten-plugin'; readonly part: JsonPart; readonly source: string }
  | { readonly kind: 'over-budget'; readonly part: JsonPart; readonly listing: Listing; readonly isOfSeveral: boolean };

export function fileOfProblem(problem: SetupProblem): string {
  if ('part' in problem) return problem.part.json.file;
  return 'json' in problem ? problem.json.file : problem.file;
}
