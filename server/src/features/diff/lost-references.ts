// `check` is silent about most names and paths that are only mentioned, since they may mean something of the user's.
// A base revision removes that doubt: if the mention led somewhere there, it was meant to.
import { firstOfEach, unique } from '../../base/collections';
import type { Finding } from '../../base/finding';
import { quoted, sameProblemIn } from '../../base/wording';
import { bareName } from '../../catalog/names';
import { ancestors, isInside } from '../../platform/paths';
import { isPath, type NameReference, pathTextOf, type Reference } from '../../references/model';
import { isChangelog, type IndexedReference } from '../../references/reference-index';
import { applyConfig } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import type { Revisions } from './revisions';

const RULE_OF_KIND = {
  file: 'broken-link',
  heading: 'broken-link',
  skill: 'unknown-skill',
  subagent: 'unknown-subagent',
};

function writtenAs(reference: Reference): string {
  if (isPath(reference)) return pathTextOf(reference);
  const { kind, name, path } = reference;
  return kind === 'heading' ? `${path ? pathTextOf(path) : ''}#${name}` : name;
}

const keyOf = (reference: Reference): string =>
  `${isPath(reference) ? 'file' : reference.kind} ${writtenAs(reference)}`;

const isFollowed = ({ kind }: NameReference): boolean => kind in RULE_OF_KIND;

const resolvedIn = ({ files, project: { references } }: AgentView, file: string): IndexedReference[] => [
  ...references.pathsIn(file).filter(({ target }) => files.kind(target.file!)),
  ...references.namesIn(file, isFollowed),
];

/** The files that were edited, and those that mention something that was. No other file can have lost a reference. */
function candidatesIn({ past, now, changedFiles }: Revisions, formerNames: readonly string[]): string[] {
  const { files, project } = now;
  const targets = changedFiles
    .filter((file) => past.files.kind(file))
    .flatMap((file) => [
      ...(file.endsWith('.md') ? [file] : []),
      ...ancestors(files.path, file).filter((place) => !files.kind(place)),
    ]);
  const names = unique([...targets.map((target) => files.path.basename(target)), ...formerNames.map(bareName)]);
  const changed = new Set(changedFiles);
  const edited = project.references.allFiles.filter((file) => changed.has(file));
  return unique([...edited, ...project.references.filesMentioning(names)]).filter((file) =>
    isInside(files.path, project.folder, file),
  );
}

function lostIn({ past, now }: Revisions, file: string, formerFile: string, reported: readonly Finding[]): Finding[] {
  const documents = now.project.references.documentsAt(file).filter((document) => !isChangelog(document));
  const working = new Set(resolvedIn(now, file).map(({ reference }) => keyOf(reference)));
  const formerTargets = new Map(
    resolvedIn(past, formerFile).map(({ reference, target }) => [keyOf(reference), target]),
  );
  const all = documents
    .flatMap((document): Reference[] => [...document.paths, ...document.names()])
    .filter((reference) => formerTargets.has(keyOf(reference)) && !working.has(keyOf(reference)));
  // The anchor of a link to a lost file, or a name within a lost path, is the same problem.
  const lost = all.filter((reference) => {
    if (isPath(reference)) return true;
    const { start } = reference.path ?? reference;
    return !documents.some(({ paths }) =>
      paths.some(
        (path) =>
          path.start <= start &&
          start < path.end &&
          (all.includes(path) || (!reference.path && path.outcome === 'found')),
      ),
    );
  });

  return firstOfEach(lost, keyOf).flatMap((reference): Finding[] => {
    const same = lost.filter((other) => keyOf(other) === keyOf(reference));
    if (reported.some(({ span }) => same.some(({ start, end }) => span.start < end && start < span.end))) return [];
    const kind = formerTargets.get(keyOf(reference))!.kind as keyof typeof RULE_OF_KIND;
    const written = writtenAs(reference);
    // A single word in backticks may only have happened to be the name of a skill.
    const isGuess = reference.form === 'mention' && !/[-:]/.test(written);
    return [
      {
        rule: RULE_OF_KIND[kind],
        file,
        span: { start: reference.start, end: reference.end },
        severity: isGuess ? 'info' : 'warning',
        message: `The ${kind} ${quoted(written, 100)} was found before this change, and no longer is. Update or remove the reference.${sameProblemIn(same, 'reference')}`,
      },
    ];
  });
}

/** The references that led somewhere at the base and no longer do, apart from those that are `reported` already. */
export function lostReferences(
  revisions: Revisions,
  formerNames: readonly string[],
  formerPlaceOf: (file: string) => string | undefined,
  reported: readonly Finding[],
): Finding[] {
  const { project, files } = revisions.now;
  return candidatesIn(revisions, formerNames).flatMap((file) => {
    const formerFile = formerPlaceOf(file);
    const inFile = reported.filter((finding) => finding.file === file);
    return formerFile ? applyConfig(project, lostIn(revisions, file, formerFile, inFile), files.source(file)) : [];
  });
}
