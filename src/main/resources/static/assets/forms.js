import { waitForDoubleClickEnd } from './clicks.js';
import { recordLoadedValues, showConflict } from './conflicts.js';
import { call, consoleUrl } from './requests.js';

/** The field to blame for a problem that names none. */
const BLAMED = { SKU_TAKEN: 'sku', LOCATION_TAKEN: 'code', STOCK_PROMISED: 'quantity' };
const OUT_OF_DATE = ['STOCK_CHANGED', 'STALE_EDIT', 'IDEMPOTENCY_KEY_REUSED'];

/** Sends forms without leaving the page, so that what was typed is still there beside an error. */
export function sendFormsInPlace() {
  document.getElementById('notice').textContent = sessionStorage.getItem('notice');
  sessionStorage.removeItem('notice');
  [...document.forms].forEach(recordLoadedValues);
  document.addEventListener('submit', (event) => {
    const form = event.target;
    if (!form.matches('[method=post]:not([data-plain])') || event.submitter?.formMethod === 'dialog') return;
    event.preventDefault();
    attempt(form, () => send(form, event.submitter?.getAttribute('formaction') ?? form.action));
  });
  // Back can restore a page as it was left, with its form busy.
  addEventListener('pageshow', ({ persisted }) => persisted && [...document.forms].forEach((form) => { form.ariaBusy = null; }));
}

async function send(form, url) {
  const response = await call(url, { method: 'POST', body: new URLSearchParams(new FormData(form)) });
  const { notice, next } = await response.json();
  await waitForDoubleClickEnd();
  sessionStorage.setItem('notice', notice);
  if (next) location.assign(consoleUrl(next));
  else location.reload();
  await new Promise(() => {}); // The form stays busy until the next page is here.
}

/** Runs one piece of work at a time for the form, and shows the problem if it fails. */
export async function attempt(form, work) {
  if (form.ariaBusy) return;
  form.ariaBusy = 'true';
  form.querySelectorAll('.error, .conflict').forEach((error) => error.remove());
  form.querySelectorAll('[aria-invalid]').forEach((field) => field.removeAttribute('aria-invalid'));
  await work().catch((problem) => showProblem(form, problem));
  form.ariaBusy = null;
}

async function showProblem(form, { code, detail, errors }) {
  const named = errors?.[0];
  const field = form.elements.namedItem(named?.field ?? BLAMED[code] ?? '');
  const label = field?.labels?.[0];
  const error = Object.assign(document.createElement('small'), { className: 'error span', role: 'alert', textContent: detail });
  if (label) {
    if (named) error.textContent = `${label.querySelector('span').textContent} ${named.message}.`;
    field.ariaInvalid = 'true';
    field.after(error);
    field.focus();
  } else {
    if (OUT_OF_DATE.includes(code)) error.append(' ', Object.assign(document.createElement('a'), { href: '', textContent: 'Load the page again.' }));
    form.insertBefore(error, form.querySelector('footer'));
    // Without the comparison, the form keeps its old version and the link remains.
    if (code === 'STALE_EDIT') await showConflict(form, error).catch(() => {});
    (form.querySelector('label .conflict') ?? error).scrollIntoView({ block: 'nearest' });
  }
}
