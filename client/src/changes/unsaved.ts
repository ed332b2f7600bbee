import { realpathSync } from 'node:fs';
import * as vscode from 'vscode';
import { fileOf, isWithin } from '../folders';

/** A path as it is written, and with its links resolved. */
export function spellings(file: string): string[] {
  try {
    return [file, realpathSync(file)];
  } catch {
    return [file];
  }
}

/** Saves the documents at or below these places, and no others. Tells whether there were any. */
export async function saveWithin(places: readonly string[]): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments
    .filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file')
    .filter(({ uri }) => spellings(fileOf(uri)).some((file) => places.some((place) => isWithin(place, file))));
  for (const document of unsaved)
    if (!(await document.save())) throw new Error(`${fileOf(document.uri)} could not be saved, so nothing was done.`);
  return unsaved.length > 0;
}
