import { proposalsFrom } from '../api';
import { ProposalsRequest } from '../protocol/distill';
import { handle, type RequestContext } from './requests';

const RECENT_SESSIONS = 50;

export function addDistill(context: RequestContext): void {
  handle(context, ProposalsRequest, (view) => proposalsFrom(view, undefined, RECENT_SESSIONS));
}
