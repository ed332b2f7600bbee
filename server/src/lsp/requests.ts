import path from 'node:path';
import { type CancellationToken, type Connection, LSPErrorCodes, ResponseError } from 'vscode-languageserver/node';
import { type Catalog, hasFolder, type SkillEntry } from '../catalog/model';
import { absolute } from '../files/paths';
import type { Project } from '../project/project';
import type { Requests } from '../protocol';
import type { Service } from '../service';
import { UserError } from '../text/values';

/** What the handlers of skillwright's own requests work with. */
export interface RequestContext {
  readonly connection: Connection;
  readonly service: Service;
  readonly isTrusted: () => boolean;
}

/** Whatever runs a program, or reaches the network, calls this first. */
export function requireTrust({ isTrusted }: RequestContext): void {
  if (!isTrusted()) throw new UserError('Nothing is run in a workspace that you have not trusted.');
}

export function handle<Method extends keyof Requests>(
  { connection }: RequestContext,
  method: Method,
  handler: (params: Requests[Method][0], signal: AbortSignal) => Promise<Requests[Method][1]>,
): void {
  connection.onRequest(method, (params: Requests[Method][0], token: CancellationToken) => {
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    return answering(() => handler(params, cancellation.signal));
  });
}

/** VS Code spells a drive letter in lower case. */
export const pathOf = (file: string): string => absolute(path, path.sep, file);

export async function skillAt(
  { service }: RequestContext,
  file: string,
): Promise<{ project: Project; catalog: Catalog; entry: SkillEntry }> {
  const found = await service.settledProjectOf(pathOf(file));
  const entry = found.project.entryOf(pathOf(file));
  if (!hasFolder(entry)) throw new UserError('This needs a skill with a folder of its own, not a command file.');
  return { ...found, entry };
}

/** Lets the user see a refusal's own words. */
export async function answering<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}
