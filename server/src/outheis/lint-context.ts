import type { ShowPath } from '../catalog/explain';
import type { FileStore } from '../files/file-store';
import type { Source } from '../files/source';
import type { Finding } from '../text/finding';
import type { Outheis, StoreFile } from './stores';

export interface Context {
  readonly files: FileStore;
  readonly outheis: Outheis;
  readonly own: StoreFile;
  readonly source: Source;
  readonly show: ShowPath;
}

export type Report = Omit<Finding, 'file'>;
