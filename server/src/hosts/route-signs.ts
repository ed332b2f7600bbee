import type { ManifestFormat } from '../components/manifests';

/** What shows that a repository's authors mean it to be installed by a route. */
export interface RouteSigns {
  readonly route: string;
  /** The route's own formats. Other vendors' manifests are no sign, even if its installer reads them. */
  readonly formats: readonly ManifestFormat[];
  /** Its install command in a README. The first group, if it matches, is the source that the command installs from. */
  readonly command: RegExp;
  /** It installs a collection of skills that has no manifest. */
  readonly installsCollections?: boolean;
}

const withSource = (command: string): RegExp => new RegExp(String.raw`${command}\b(?: +([^\s\x60]+))?`, 'g');

export const ROUTE_SIGNS: readonly RouteSigns[] = [
  {
    route: 'claude-code',
    formats: ['claude-code'],
    command: withSource(String.raw`\bclaude plugins? (?:marketplace add|install)`),
  },
  {
    route: 'codex',
    formats: ['codex', 'agent-plugins'],
    command: withSource(String.raw`\bcodex plugin (?:marketplace )?add`),
  },
  {
    route: 'copilot',
    formats: ['copilot', 'agent-plugins'],
    command: withSource(String.raw`\bcopilot plugin (?:marketplace add|install)`),
  },
  { route: 'gemini', formats: ['gemini'], command: withSource(String.raw`\bgemini extensions? install`) },
  {
    route: 'skills',
    formats: [],
    command: withSource(String.raw`\b(?:npx|pnpx|bunx|dlx)(?: +-[\w-]+)* +skills(?:@[\w.]+)? +add`),
    installsCollections: true,
  },
];
