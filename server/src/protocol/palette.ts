import { RequestType0 } from 'vscode-languageserver-protocol';

/** What is stored for any of the workspace's projects. Some commands have nothing to work on without it. */
export interface StoredData {
  readonly hasCases: boolean;
  readonly hasResults: boolean;
  readonly hasBaseline: boolean;
  readonly hasBackups: boolean;
}

export const StoredDataRequest = new RequestType0<StoredData, void>('skillwright/storedData');
