// Runs in the report's page: filters each spec's table of operations, and draws its rows a batch at a time.
const BATCH = 50;

/** Children that are strings become text, never markup. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function findingItem({ rule, severity, message, place, shim }) {
  const details = element('div', 'quiet', element('code', '', rule));
  if (place) details.append(' at ', element('code', '', place));
  if (shim) details.append(', shimmed by ', element('code', 'shim', shim));
  return element(
    'li',
    '',
    element('span', `badge ${severity}`, severity),
    element('div', '', message, details),
  );
}

function tableRow({ method, path, tools, place, findings }) {
  const name = method
    ? [element('span', 'method', method), ' ', element('code', '', path)]
    : ['The whole spec'];
  const toolNames = element('div', 'tools quiet', ...tools.map((tool) => element('code', '', tool)));
  const heading = element('th', '', ...name, toolNames);
  if (place) heading.append(element('p', 'quiet', place));
  heading.scope = 'row';
  const list = element('ul', '');
  for (const finding of findings) list.append(findingItem(finding));
  return element('tr', '', heading, element('td', '', findings.length > 0 ? list : 'No findings'));
}

function searchText({ method, path, tools, findings }) {
  const said = findings.map(({ rule, message }) => `${rule} ${message}`);
  return [method, path, ...tools, ...said].join(' ').toLowerCase();
}

/** The rows that pass the filters, each with only the findings that do. */
function filtered(rows, { words, severity, rule }) {
  const wanted = words.toLowerCase().split(/\s+/);
  const found = rows.filter((row) => wanted.every((word) => row.text.includes(word)));
  if (severity === 'none') return found.filter((row) => row.findings.length === 0);
  if (!severity && !rule) return found;
  const passes = (finding) =>
    (!severity || finding.severity === severity) && (!rule || finding.rule === rule);
  return found
    .map((row) => ({ ...row, findings: row.findings.filter(passes) }))
    .filter((row) => row.findings.length > 0);
}

function setUp(section) {
  const part = (selector) => section.querySelector(`.operations ${selector}`);
  const [form, body, more, status] = ['form', 'tbody', '.more', '[role=status]'].map(part);
  const rows = JSON.parse(part('script').textContent).map((row) => ({ ...row, text: searchText(row) }));
  let matching = rows;

  function drawMore() {
    body.append(...matching.slice(body.rows.length, body.rows.length + BATCH).map(tableRow));
    more.hidden = body.rows.length === matching.length;
    const [shown, total] = [body.rows.length, matching.length].map((count) => count.toLocaleString('en'));
    status.textContent = matching.length > 0 ? `Showing ${shown} of ${total}` : 'Nothing matches';
  }

  function redraw() {
    matching = filtered(rows, Object.fromEntries(new FormData(form)));
    body.replaceChildren();
    drawMore();
  }

  form.addEventListener('input', redraw);
  form.addEventListener('submit', (event) => event.preventDefault());
  more.addEventListener('click', drawMore);
  for (const button of section.querySelectorAll('[data-rule]')) {
    button.addEventListener('click', () => {
      form.reset();
      form.elements.rule.value = button.dataset.rule;
      redraw();
      form.elements.rule.focus();
      form.scrollIntoView();
    });
  }
  redraw();
}

for (const section of document.querySelectorAll('section')) setUp(section);
