// The API that specs/helpdesk.yaml describes. Run this file to serve it on the spec's own port.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { incidentReport, makeTickets, TEAMS, type Ticket } from './helpdesk-data.ts';

interface Answer {
  status: number;
  type: string;
  body: string | Uint8Array;
}

const TEAMS_PER_PAGE = 2;

function jsonAnswer(value: unknown, status = 200): Answer {
  return { status, type: 'application/json', body: JSON.stringify(value) };
}

async function createTicket(tickets: Ticket[], request: IncomingMessage): Promise<Answer> {
  const { subject, description = '', priority = 'normal' } = (await json(request)) as Partial<Ticket>;
  if (!subject) return jsonAnswer({ error: 'A ticket needs a subject' }, 400);
  const ticket: Ticket = {
    id: tickets.length + 1,
    subject,
    description,
    status: 'open',
    priority,
    team: 'triage',
    hours: 0,
    created_at: new Date().toISOString(),
    attachments: [],
  };
  tickets.push(ticket);
  return jsonAnswer(ticket, 201);
}

async function answerForTicket(ticket: Ticket, route: string, request: IncomingMessage): Promise<Answer> {
  if (route === 'GET ') return jsonAnswer(ticket);
  if (route === 'GET /close') return jsonAnswer(Object.assign(ticket, { status: 'closed' }));
  if (route === 'PATCH ') {
    const change = (await json(request)) as Partial<Ticket>;
    const { status = ticket.status, priority = ticket.priority, team = ticket.team } = change;
    return jsonAnswer(Object.assign(ticket, { status, priority, team }));
  }
  if (ticket.attachments.some(({ id }) => route === `GET /attachments/${id}`)) {
    return { status: 200, type: 'application/pdf', body: await incidentReport(ticket) };
  }
  return jsonAnswer({ error: 'Not found' }, 404);
}

async function answer(tickets: Ticket[], request: IncomingMessage): Promise<Answer> {
  const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
  switch (`${request.method} ${pathname}`) {
    case 'GET /tickets':
      return jsonAnswer(tickets.map(({ id, subject }) => ({ id, subject })));
    case 'POST /tickets':
      return createTicket(tickets, request);
    case 'GET /teams': {
      const start = (Math.max(Number(searchParams.get('page')) || 1, 1) - 1) * TEAMS_PER_PAGE;
      return jsonAnswer({ teams: TEAMS.slice(start, start + TEAMS_PER_PAGE) });
    }
    case 'GET /reports/timesheet': {
      const rows = tickets.map(({ id, team, hours }) => `${id},${team},${hours}\r\n`);
      return { status: 200, type: 'text/csv', body: `ticket,team,hours\r\n${rows.join('')}` };
    }
    default: {
      const [, id, rest = ''] = /^\/tickets\/(\d+)(\/.*)?$/.exec(pathname) ?? [];
      const ticket = tickets[Number(id) - 1];
      if (!ticket) return jsonAnswer({ error: 'No such ticket' }, 404);
      return answerForTicket(ticket, `${request.method} ${rest}`, request);
    }
  }
}

/** Serves a fresh helpdesk on loopback. By default it takes a free port. */
export async function startHelpdeskApi(port = 0) {
  const tickets = makeTickets();
  let requestCount = 0;
  const server = createServer(async (request, response) => {
    requestCount++;
    const { status, type, body } = await answer(tickets, request).catch(() => {
      return jsonAnswer({ error: 'The body is not a JSON object' }, 400);
    });
    response.writeHead(status, { 'content-type': type }).end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    tickets,
    requestCount: () => requestCount,
    close: () => server.close().closeAllConnections(),
  };
}

if (import.meta.main) {
  const { url } = await startHelpdeskApi(4010);
  console.log(`The helpdesk API is at ${url}`);
}
