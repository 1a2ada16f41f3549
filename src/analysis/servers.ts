import type { Api, Server } from '../model/api.ts';
import type { BaseUrl } from '../runtime/plan/request.ts';

export function chooseBaseUrl(_servers: Server[], _api: Api): BaseUrl | undefined {
  throw new Error('not built yet');
}
