import { type AgentView, type OpenOptions, openProject, recoverChanges } from '../api';
import { UserError } from '../base/errors';
import { printable } from '../base/wording';
import { disk } from '../platform/disk';
import { thisSystem } from '../platform/this-system';
import { type CommonFlags, optionsOf } from './options';
import { existingPath, showFile } from './paths';
import { remark } from './terminal';

export function openSession(flags: CommonFlags, options: Omit<OpenOptions, 'show'> = {}): AgentView {
  const folder = existingPath(flags.project ?? '.');
  if (disk.status(folder)?.kind !== 'folder')
    throw new UserError(`--project must be a folder, but ${flags.project} is a file.`);
  const open = (): AgentView =>
    openProject(disk, thisSystem(), folder, optionsOf(flags), { ...options, show: showFile }).primary;
  const view = open();
  const recovered = recoverChanges(view);
  if (!recovered) return view;
  remark(printable(recovered));
  return open();
}
