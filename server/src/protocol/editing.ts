import { RequestType, type Range, type WorkspaceEdit } from 'vscode-languageserver-protocol';
import type { Silenceable, SilenceScope } from './silencing';

export interface SilenceEdit {
  readonly configFile: string;
  readonly edit: WorkspaceEdit;
}

export const SilenceRequest = new RequestType<Silenceable & { readonly scope: SilenceScope }, SilenceEdit, void>(
  'skillwright/silence',
);

/** A snippet that replaces a range of an open document. */
export interface Filling {
  readonly uri: string;
  readonly range: Range;
  readonly snippet: string;
}

/** The command of a code lens. Its arguments are a URI, a position and locations, as the protocol writes them. */
export const SHOW_REFERENCES = 'skillwright.showReferences';
