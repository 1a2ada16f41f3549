// This file belongs to the project's owners: Shimwright never touches it.
// After a change, run `npm run typecheck` and `npm run build`.
import * as z from 'zod';
import { defineExtensions, defineTool, type schemas } from './api/index.ts';

const MOST_URGENT_FIRST: schemas.Priority[] = ['high', 'normal', 'low'];

/** The desk's own rule for what comes next, which neither the API nor its spec knows. */
const nextTicket = defineTool({
  name: 'next_ticket',
  description: 'The ticket to work on next, in full: the oldest open one of the highest priority.',
  effect: 'read',
  arguments: z.object({ team: z.string().optional().describe("Only this team's tickets") }),
  async run({ team }, { api }) {
    const { items, complete, stopped } = await api.list_tickets({
      where: [{ field: 'status', op: 'eq', value: 'open' }],
      where_any: team === undefined ? undefined : [{ field: 'team', op: 'eq', value: team }],
      select: ['id', 'priority'],
      order_by: ['created_at'],
      limit: 10_000,
    });
    // The ticket that is missing could be the most urgent.
    if (!complete) throw new Error(`Not every open ticket could be read. ${stopped ?? ''}`);

    const urgency = (priority: schemas.Priority) => MOST_URGENT_FIRST.indexOf(priority);
    const [next] = items.toSorted((one, other) => urgency(one.priority) - urgency(other.priority));
    return { open: items.length, ticket: next ? await api.get_ticket({ id: next.id }) : null };
  },
});

export default defineExtensions({ tools: [nextTicket] });
