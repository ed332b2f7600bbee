import path from 'node:path';
import { disk, namesIn } from '../platform/disk';

const LONGEST_NAME = 200;

/**
 * The folder in which Claude Code keeps a project's sessions. A long name is cut, and told apart by a hash of the path.
 */
export function sessionFolderName(project: string): string {
  const name = project.replace(/[^a-zA-Z\d]/g, '-');
  if (name.length <= LONGEST_NAME) return name;
  const hash = project.split('').reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_NAME)}-${Math.abs(hash).toString(36)}`;
}

const logsIn = (folder: string): string[] =>
  namesIn(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => path.join(folder, name));

export const subagentLogsOf = (transcript: string): string[] =>
  logsIn(path.join(transcript.replace(/\.jsonl$/, ''), 'subagents'));

/** The transcripts of the sessions that were started in a project, newest first. */
export function transcriptsOf(configDir: string, project: string): string[] {
  return logsIn(path.join(configDir, 'projects', sessionFolderName(project)))
    .map((file) => ({ file, modified: disk.status(file)?.modified ?? 0 }))
    .sort((a, b) => b.modified - a.modified)
    .map(({ file }) => file);
}

/** Those of all projects. */
export function allTranscripts(configDir: string): string[] {
  const projects = path.join(configDir, 'projects');
  return namesIn(projects).flatMap((name) => logsIn(path.join(projects, name)));
}
