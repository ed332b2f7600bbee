import type { PlatformPath } from 'node:path';
import { isInside, relativeWithSlashes } from '../platform/paths';
import type { Entry, Setup, ShowPath } from './model';

export function pathShortener(path: PlatformPath, { project, home }: Setup): ShowPath {
  return (file) => {
    if (isInside(path, project, file) && project !== home) return relativeWithSlashes(path, project, file) || '.';
    return isInside(path, home, file) ? `~/${relativeWithSlashes(path, home, file)}` : file;
  };
}

/** Such as "the personal skill". */
export const describeEntry = ({ level, kind }: Entry): string => `the ${level} ${kind}`;
