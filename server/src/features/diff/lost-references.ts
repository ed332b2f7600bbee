// `check` is silent about most names and paths that are only mentioned, since they may mean something of the user's.
// A base revision removes that doubt: if the mention led somewhere there, it was meant to.
import { groupBy, unique } from '../../base/collections';
import type { Finding } from '../../base/finding';
import { quoted, sameProblemIn } from '../../base/wording';
import { bareName } from '../../catalog/names';
import { ancestors, isInside } from '../../platform/paths';
import { type Document, isPath, type NameReference, pathTextOf, type Reference } from '../../references/model';
import { isChangelog, type IndexedReference } from '../../references/reference-index';
import { codeBlockAt } from '../../skill/structure';
import { applyConfig } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import type { Revisions } from './revisions';

const RULE_OF_KIND = {
  file: 'broken-link',
  heading: 'broken-link',
  skill: 'unknown-skill',
  subagent: 'unknown-subagent',
};

/** More findings of one kind in a file are reported as one. */
const MOST_ALIKE = 5;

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

/** A single word, or a string in sample code, may only have happened to be the name of a skill. */
const isCoincidence = ({ markdown }: Document, reference: Reference): boolean =>
  reference.form === 'mention' &&
  (!/[-:]/.test(writtenAs(reference)) ||
    (markdown !== undefined && codeBlockAt(markdown, reference.start) !== undefined));

/** The anchor of a link to a lost file, or a name within a path, is no problem of its own. */
function isWithinPath({ paths }: Document, name: NameReference, lost: readonly Reference[]): boolean {
  const { start } = name.path ?? name;
  const holder = paths.find((path) => path.start <= start && start < path.end);
  return holder !== undefined && (lost.includes(holder) || (!name.path && holder.outcome === 'found'));
}

function lostIn({ past, now }: Revisions, file: string, formerFile: string, reported: readonly Finding[]): Finding[] {
  const working = new Set(resolvedIn(now, file).map(({ reference }) => keyOf(reference)));
  const formerTargets = new Map(
    resolvedIn(past, formerFile).map(({ reference, target }) => [keyOf(reference), target]),
  );
  const documents = now.project.references.documentsAt(file).filter((document) => !isChangelog(document));
  const lost = documents.flatMap((document) => {
    const all = [...document.paths, ...document.names()].filter(
      (reference) => formerTargets.has(keyOf(reference)) && !working.has(keyOf(reference)),
    );
    return all
      .filter((each) => isPath(each) || !isWithinPath(document, each, all))
      .map((reference) => ({ document, reference }));
  });

  const findings = [...groupBy(lost, ({ reference }) => keyOf(reference))].flatMap(([key, same]): Finding[] => {
    const overlaps = ({ span }: Finding): boolean =>
      same.some(({ reference: { start, end } }) => span.start < end && start < span.end);
    if (reported.some(overlaps)) return [];
    const meant = same.find(({ document, reference }) => !isCoincidence(document, reference));
    const { reference } = meant ?? same[0]!;
    const kind = formerTargets.get(key)!.kind as keyof typeof RULE_OF_KIND;
    const subject = `The ${kind === 'file' ? 'path' : kind} ${quoted(writtenAs(reference), 100)}`;
    return [
      {
        rule: RULE_OF_KIND[kind],
        file,
        span: { start: reference.start, end: reference.end },
        severity: meant ? 'warning' : 'info',
        message: `${subject} is no longer found, but was before this change. Update or remove the reference.`,
      },
    ];
  });
  // A folder that has moved breaks whole tables of links.
  const wanted = applyConfig(now.project, findings, now.files.source(file));
  return [...groupBy(wanted, ({ rule, severity }) => `${rule} ${severity}`).values()].flatMap((alike) =>
    alike.length > MOST_ALIKE
      ? { ...alike[0]!, message: alike[0]!.message + sameProblemIn(alike, 'reference') }
      : alike,
  );
}

/** The references that led somewhere at the base and no longer do, apart from those that are `reported` already. */
export function lostReferences(
  revisions: Revisions,
  formerNames: readonly string[],
  formerPlaceOf: (file: string) => string | undefined,
  reported: readonly Finding[],
): Finding[] {
  return candidatesIn(revisions, formerNames).flatMap((file) => {
    const formerFile = formerPlaceOf(file);
    const inFile = reported.filter((finding) => finding.file === file);
    return formerFile ? lostIn(revisions, file, formerFile, inFile) : [];
  });
}
