import { PDFDocument, StandardFonts } from 'pdf-lib';

export interface Ticket {
  id: number;
  subject: string;
  description: string;
  status: 'open' | 'pending' | 'closed';
  priority: 'low' | 'normal' | 'high';
  team: string;
  hours: number;
  created_at: string;
  attachments: { id: number; filename: string }[];
}

export const TEAMS = [
  { name: 'billing', region: 'Europe' },
  { name: 'identity', region: 'Americas' },
  { name: 'platform', region: 'Europe' },
  { name: 'shipping', region: 'Asia' },
  { name: 'triage', region: 'Americas' },
];

const FEATURES = [
  'Card payment',
  'Password reset',
  'Parcel tracking',
  'Monthly statement',
  'Mobile sync',
  'Order export',
  'Address lookup',
];
const SYMPTOMS = [
  'hangs at the last step',
  'gives error 503',
  'shows stale data',
  'is sent twice',
  'fails in Safari',
  'is very slow',
];
const STATUSES = [
  'closed',
  'open',
  'closed',
  'pending',
  'closed',
  'open',
  'closed',
  'closed',
  'pending',
  'closed',
  'open',
] as const;
const PRIORITIES = ['normal', 'low', 'normal', 'high', 'normal', 'low', 'normal', 'normal'] as const;

function cycle<Value>(values: readonly Value[], step: number): Value {
  return values[step % values.length] as Value;
}

/** The same 200 tickets every time. High-priority ones have an incident report attached. */
export function makeTickets(): Ticket[] {
  return Array.from({ length: 200 }, (_, index) => {
    const id = index + 1;
    const subject = `${cycle(FEATURES, id)} ${cycle(SYMPTOMS, id + Math.floor(id / 7))}`;
    const priority = cycle(PRIORITIES, id);
    return {
      id,
      subject,
      description: `Account ${4200 + id * 3} wrote in: "${subject}". It began after the weekend's maintenance and happens on most tries. Clearing the cache did not help.`,
      status: cycle(STATUSES, id),
      priority,
      team: cycle(TEAMS, id).name,
      hours: ((id * 5) % 23) / 4,
      created_at: new Date(Date.UTC(2026, 6, 1, id * 19)).toISOString(),
      attachments: priority === 'high' ? [{ id: 9000 + id, filename: `incident-${id}.pdf` }] : [],
    };
  });
}

/** A one-page PDF with a heading and some lines of text. */
export async function makePdf(heading: string, lines: string[]): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  const page = pdf.addPage();
  page.drawText(heading, { font, size: 18, x: 60, y: 770 });
  page.drawText(lines.join('\n'), { font, size: 11, lineHeight: 16, x: 60, y: 735 });
  return pdf.save();
}

export function incidentReport(ticket: Ticket): Promise<Uint8Array> {
  return makePdf(`Incident report for ticket ${ticket.id}`, [
    `Symptom: ${ticket.subject}.`,
    'Cause: a certificate on the gateway expired during maintenance.',
    `Next step: the ${ticket.team} team renews it and replays the failed requests.`,
  ]);
}
