import { usageOf, type UsageOptions } from '../api';
import { UsageProgressNotification, UsageRequest } from '../protocol/usage';
import { handle, type RequestContext } from './requests';

export function addUsage(context: RequestContext): void {
  const known: UsageOptions['known'] = new Map();
  const onProgress = (percent: number): void =>
    void context.connection.sendNotification(UsageProgressNotification, { percent });
  handle(context, UsageRequest, (view, _params, signal) => usageOf(view, { known, onProgress, signal }));
}
