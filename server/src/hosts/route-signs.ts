import type { ManifestFormat } from '../components/manifests';

/** What shows that a repository's authors mean it to be installed by a route. */
export interface RouteSigns {
  readonly route: string;
  /** The route's own formats. Other vendors' manifests are no sign, even if its installer reads them. */
  readonly formats: readonly ManifestFormat[];
  /** Its install command in a README. */
  readonly command: RegExp;
  /** It installs a collection of skills that has no manifest. */
  readonly installsCollections?: boolean;
}

export const ROUTE_SIGNS: readonly RouteSigns[] = [
  {
    route: 'claude-code',
    formats: ['claude-code'],
    command: /\bclaude plugins? (?:marketplace add|install)\b/,
  },
  {
    route: 'codex',
    formats: ['codex', 'agent-plugins'],
    command: /\bcodex plugin (?:marketplace )?add\b/,
  },
  {
    route: 'copilot',
    formats: ['copilot', 'agent-plugins'],
    command: /\bcopilot plugin (?:marketplace add|install)\b/,
  },
  { route: 'gemini', formats: ['gemini'], command: /\bgemini extensions? install\b(?! <url>)/ },
  {
    route: 'skills',
    formats: [],
    command: /\b(?:npx|pnpx|bunx|dlx)(?: +-[\w-]+)* +skills(?:@[\w.]+)? +add\b/,
    installsCollections: true,
  },
];
