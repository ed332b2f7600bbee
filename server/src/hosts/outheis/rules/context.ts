import type { ShowPath } from '../../../catalog/model';
import type { FileStore } from '../../../platform/file-store';
import type { Source } from '../../../platform/source';
import type { Outheis, StoreFile } from '../stores';

/** One file of outheis's skills, rules or memory. */
export interface StoreContext {
  readonly files: FileStore;
  readonly outheis: Outheis;
  readonly own: StoreFile;
  readonly source: Source;
  readonly show: ShowPath;
}
