import { type AgentView, checkTypedName, driftOf } from '../api';
import { perObject } from '../base/memo';
import { DriftRequest, NameCheckRequest } from '../protocol/sharing';
import { handle, type RequestContext } from './requests';

export function addSharing(context: RequestContext): void {
  // A project is replaced whenever the disk changes, so what is known of its copies lasts as long as it does.
  const knownDrift = perObject((view: AgentView) => driftOf(view, context.isTrusted()));
  handle(context, DriftRequest, knownDrift);
  handle(context, NameCheckRequest, (view, { level, name }) => checkTypedName(view, level, name));
}
