import { matchOperationSettings } from '../config/operation-settings.ts';
import type { Config } from '../config/schema.ts';
import type { Api } from '../model/api.ts';
import { analyseAuth } from './auth.ts';
import { findCollection } from './collections/collection.ts';
import { findEffect } from './effect.ts';
import type { Facts, OperationFacts } from './facts.ts';
import { addQueryFacts } from './queries/queries.ts';
import { chooseReply } from './reply.ts';
import { chooseBody } from './request-body.ts';
import { chooseBaseUrl } from './servers.ts';

export function analyse(api: Api, config: Config): Facts {
  const settingsOf = matchOperationSettings(api, config);
  const { auth, authOf } = analyseAuth(api, config);

  const operations = api.operations.map((operation): OperationFacts => {
    const settings = settingsOf.get(operation) ?? {};
    const body = chooseBody(operation, api);
    const reply = chooseReply(operation, api);
    const effect = findEffect({ operation, settings, body, reply }, api);
    const facts: OperationFacts = { operation, settings, body, reply, effect, auth: authOf(operation) };
    if (operation.servers) facts.baseUrl = chooseBaseUrl(operation.servers, api);
    if (effect.value === 'read') facts.collection = findCollection(facts, api);
    return facts;
  });
  // Links between lists and items need every operation's facts, so they come last.
  addQueryFacts(operations, api);

  return { api, auth, baseUrl: chooseBaseUrl(api.servers, api), operations };
}
