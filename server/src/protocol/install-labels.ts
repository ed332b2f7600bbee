// The words around the table of install routes, which the command line and the overview share.
import { groupBy, unique } from '../base/collections';
import { countOf, listOf } from '../base/wording';
import type { InstallRow, Installs, RouteInstalls } from './installs';

const SIGNS: Record<NonNullable<RouteInstalls['offeredBy']>, string> = {
  manifest: 'has a manifest for',
  readme: 'has an install command in its README for',
  configuration: 'is configured for',
  collection: 'is a collection of skills for',
};

function offerSentence({ routes }: Installs): string {
  const offered = groupBy(
    routes.filter(({ offeredBy }) => offeredBy),
    ({ offeredBy }) => offeredBy!,
  );
  if (offered.size === 0) return 'This repository offers no install route.';
  const clauses = [...offered].map(([sign, own]) => `${SIGNS[sign]} ${listOf(own.map(({ name }) => name))}`);
  const others = routes.some(({ offeredBy }) => !offeredBy) ? ' The other routes are shown, but not checked.' : '';
  return `This repository ${clauses.join(', and ')}.${others}`;
}

const remoteSentences = ({ routes }: Installs): string[] =>
  [...groupBy(routes, ({ remotePlugins }) => remotePlugins.length)]
    .filter(([count]) => count > 0)
    .map(
      ([count, own]) =>
        `Not shown for ${listOf(own.map(({ name }) => name))}: ${countOf(count, 'plugin')} that the marketplace fetches from elsewhere.`,
    );

const byHandSentences = ({ routes }: Installs): string[] =>
  routes
    .filter(({ isByHand }) => isByHand)
    .map(
      ({ name }) =>
        `There is no marketplace for ${name}, so its column shows what users get if they copy the files themselves.`,
    );

/** What a reader needs to know besides the table. */
export const remarksOn = (installs: Installs): string[] => [
  offerSentence(installs),
  ...byHandSentences(installs),
  ...remoteSentences(installs),
];

export const rowLabel = ({ place, otherCopies }: InstallRow): string =>
  otherCopies > 0 ? `${place} (+${countOf(otherCopies, 'copy', 'copies')})` : place;

/** The reasons in a table, column by column and each once. A cell refers to its reason by number, from 1. */
export const reasonsIn = ({ routes, rows }: Installs): string[] =>
  unique(routes.flatMap((_, at) => rows.flatMap(({ cells }) => ('reason' in cells[at]! ? cells[at].reason : []))));

/** How many of the rows arrive by each route. */
export const totalsOf = ({ routes, rows }: Installs): string[] =>
  routes.map((_, at) => `${rows.filter(({ cells }) => 'names' in cells[at]!).length} of ${rows.length}`);
