import path from 'node:path';
import {
  type CancellationToken,
  type Connection,
  LSPErrorCodes,
  type RequestType,
  ResponseError,
} from 'vscode-languageserver/node';
import type { AgentView, Workspace } from '../api';
import { UserError } from '../base/errors';
import { absolute } from '../platform/paths';
import type { FileParams } from '../protocol/common';

/** What the handlers of skillwright's own requests work with. */
export interface RequestContext {
  readonly connection: Connection;
  readonly workspace: Workspace;
  readonly isTrusted: () => boolean;
}

/** Whatever runs a program, or reaches the network, calls this first. */
export function requireTrust({ isTrusted }: RequestContext): void {
  if (!isTrusted()) throw new UserError('Nothing can be run in an untrusted workspace. Trust the workspace first.');
}

/**
 * Answers a request about a file. The handler gets the primary view of that file's project, once all changes have been
 * read.
 */
export function handle<Params extends FileParams, Result>(
  { connection, workspace }: RequestContext,
  type: RequestType<Params, Result, void>,
  handler: (view: AgentView, params: Params, signal: AbortSignal) => Result | Promise<Result>,
): void {
  connection.onRequest(type.method, (params: Params, token: CancellationToken) => {
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    const file = pathOf(params.file);
    return answering(async () =>
      handler((await workspace.settledProjectOf(file)).primary, { ...params, file }, cancellation.signal),
    );
  });
}

/** VS Code spells a drive letter in lower case. */
export const pathOf = (file: string): string => absolute(path, path.sep, file);

/** Lets the user see a refusal's own words. */
export async function answering<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}
