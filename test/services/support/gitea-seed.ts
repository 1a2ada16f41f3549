import { makePdf } from '../../../demo/helpdesk-data.ts';

export const OWNER = 'acme';
export const REPO = 'helpdesk';
export const PDF_HEADING = 'Checkout outage review';

const USERS = ['dev1', 'dev2', 'dev3', 'dev4', 'dev5', 'dev6'];
const LABELS = ['bug', 'feature', 'question', 'urgent', 'payments'];
const TOPICS = ['Checkout', 'Sign-in', 'Receipts', 'Catalogue search', 'Refunds', 'Stock sync', 'Coupons'];

/** 300 issues: 202 are open, and 82 of those are bugs. The ranks are shuffled so that no page is uniform. */
function plannedIssue(number) {
  const rank = (number * 77) % 300;
  const isBug = rank < 82 || rank >= 270;
  const kind = isBug ? ['bug'] : [['feature'], ['question'], ['feature'], []][rank % 4];
  const extras = [...(number % 6 === 0 ? ['urgent'] : []), ...(number % 11 === 0 ? ['payments'] : [])];
  const assignees = [USERS[(number * number) % 7], number % 5 === 0 ? USERS[number % 6] : undefined];
  const title = `${TOPICS[number % 7]} misbehaves for account ${5000 + number}`;
  return {
    title,
    body: `${title}. It worked before the last deployment. To see it, open the page, submit the form and wait a minute.`,
    closed: rank >= 202,
    labels: [...kind, ...extras],
    assignees: [...new Set(assignees.filter(Boolean))],
    comments: number % 4 === 0 ? number % 7 : 0,
  };
}

/** Fills an empty Gitea. `api` is `(method, path, body)`. */
export async function seed(api) {
  const repo = `/repos/${OWNER}/${REPO}`;
  await api('POST', '/orgs', { username: OWNER });
  await api('POST', `/orgs/${OWNER}/repos`, { name: REPO, private: true, auto_init: true });
  for (const username of USERS) {
    await api('POST', '/admin/users', {
      username,
      email: `${username}@example.test`,
      password: 'only-for-tests-1',
    });
    await api('PUT', `${repo}/collaborators/${username}`, { permission: 'write' });
  }
  const labelIds = {};
  for (const name of LABELS)
    labelIds[name] = (await api('POST', `${repo}/labels`, { name, color: '#aa5500' })).id;

  for (let number = 1; number <= 300; number++) {
    const { comments, labels, ...issue } = plannedIssue(number);
    await api('POST', `${repo}/issues`, { ...issue, labels: labels.map((name) => labelIds[name]) });
    for (let count = 1; count <= comments; count++) {
      await api('POST', `${repo}/issues/${number}/comments`, { body: `Update ${count}: no change yet.` });
    }
  }

  const pdf = Buffer.from(
    await makePdf(PDF_HEADING, ['Payments failed for 47 minutes.', 'A queue had filled its disk.']),
  );
  const upload = new FormData();
  upload.set('attachment', new File([pdf], 'incident.pdf', { type: 'application/pdf' }));
  await api('POST', `${repo}/issues/7/assets`, upload);
  await api('POST', `${repo}/contents/incident.pdf`, {
    content: pdf.toString('base64'),
    message: 'Add the review',
  });
}

/** The API can't backdate an issue, so this spreads them from September to December 2026 in the database. */
export const BACKDATE_SQL = `update issue set created_unix = ${Date.UTC(2026, 8, 1) / 1000} + "index" * 9 * 3600`;
