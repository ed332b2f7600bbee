import { RequestType0 } from 'vscode-languageserver-protocol';

/** What a new user gets by one install route. Files are the sources in the repository, with links resolved. */
export interface RouteInstalls {
  readonly route: string;
  readonly name: string;
  /** The release of the installer whose behavior was recorded. */
  readonly version: string;
  /** What shows that the repository offers the route. Null if it does not, though the route may work all the same. */
  readonly offeredBy: 'configuration' | 'readme' | 'manifest' | 'collection' | null;
  readonly skills: readonly { readonly name: string; readonly file: string; readonly kind: string }[];
  /** What the repository publishes or another route installs, and this route does not. */
  readonly lost: readonly { readonly file: string; readonly cause: string; readonly reason: string }[];
  /** The installer has nothing to start from, so `skills` are what users get who copy the files themselves. */
  readonly isByHand: boolean;
  /** The plugins that the marketplace fetches from elsewhere. Their skills are not known. */
  readonly remotePlugins: readonly string[];
}

/** A skill arrives under one or more names, or is lost for a reason. */
export type InstallCell = { readonly names: readonly string[] } | { readonly reason: string };

/** One skill or command. The copies of it that are built for different routes share a row. */
export interface InstallRow {
  readonly file: string;
  /** Its folder, or a command's file, from the repository's root. */
  readonly place: string;
  readonly otherCopies: number;
  /** In the order of the routes. */
  readonly cells: readonly InstallCell[];
}

export interface Installs {
  readonly project: string;
  readonly routes: readonly RouteInstalls[];
  readonly rows: readonly InstallRow[];
}

/** One table for each workspace folder that publishes something. */
export const InstallsRequest = new RequestType0<Installs[], void>('skillwright/installs');
