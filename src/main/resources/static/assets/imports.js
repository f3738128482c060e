import { attempt } from './forms.js';
import { call, consoleUrl, newKey } from './requests.js';

const STORAGE_KEY = 'unfinishedImport';
const POLL_INTERVAL_MS = 500;

/** Previews a file, then imports it. An unfinished import's key and options are stored, so that it can resume after a reload. */
export function offerImport(form) {
  if (!form) return;
  const report = document.getElementById('report');
  const commitButton = form.querySelector('#commit');
  const resumeButton = form.querySelector('#resume');
  const unfinishedNotice = form.querySelector('#unfinished');
  const progressBar = form.querySelector('progress');
  const statusOutput = form.querySelector('output');
  /** Each is `{ key, query, digest, fileName, rowCount }`, or null. */
  let previewed = null;
  let unfinished = JSON.parse(localStorage.getItem(STORAGE_KEY));
  let isCommitting = false;
  let changeCount = 0;

  form.addEventListener('change', ({ target }) => {
    discardPreview();
    if (['file', 'kind', 'format', 'charset'].includes(target.name)) report.replaceChildren();
  });
  report.addEventListener('change', discardPreview);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const { submitter } = event;
    attempt(form, () => {
      if (submitter === commitButton) return commitFile(previewed);
      return submitter === resumeButton ? commitFile(unfinished) : previewFile();
    });
  });
  pollProgress();

  function discardPreview() {
    changeCount++;
    setPreviewed(null);
    report.querySelector('[data-result]')?.remove();
  }

  function setPreviewed(value) {
    previewed = value;
    commitButton.hidden = !value;
  }

  function setUnfinished(value) {
    unfinished = value;
    if (value) localStorage.setItem(STORAGE_KEY, JSON.stringify(value));
    else localStorage.removeItem(STORAGE_KEY);
    unfinishedNotice.hidden = true;
    resumeButton.hidden = true;
  }

  async function previewFile() {
    const fields = new FormData(form);
    fields.delete('file');
    await uploadFile(await getReadableFile(), { key: newKey(), query: new URLSearchParams(fields).toString() });
  }

  async function commitFile(request) {
    const file = await getReadableFile();
    const isResumed = request === unfinished;
    discardPreview();
    setUnfinished(request);
    isCommitting = true;
    try {
      const hasFileChanged = await uploadFile(file, request);
      // Another file does not finish an import that has started.
      if (!hasFileChanged || !isResumed) setUnfinished(null);
    } finally {
      isCommitting = false;
      if (unfinished) showUnfinishedNotice(null);
    }
  }

  /** A browser refuses to read a file that has changed since it was chosen. */
  async function getReadableFile() {
    const [file] = form.elements.file.files;
    await file.slice(0, 1).arrayBuffer().catch(() => {
      discardPreview();
      form.elements.file.value = '';
      throw { errors: [{ field: 'file', message: 'has changed on disk. Choose it again for a new preview' }] };
    });
    return file;
  }

  /** The server commits only if the file has `digest`. Resolves to true if it has another. */
  async function uploadFile(file, { key, query, digest = '' }) {
    const changeCountAtStart = changeCount;
    progressBar.removeAttribute('value');
    progressBar.hidden = false;
    statusOutput.value = 'Checking the file…';
    try {
      const response = await call(`${form.action}?${query}&digest=${digest}`, { method: 'POST', headers: { 'Content-Type': 'text/csv', 'Idempotency-Key': key }, body: file });
      report.innerHTML = await response.text();
      const result = report.querySelector('[data-digest]')?.dataset;
      const isCurrent = result && changeCount === changeCountAtStart;
      setPreviewed(isCurrent ? { key: newKey(), query, digest: result.digest, fileName: file.name, rowCount: Number(result.rows) } : null);
      return report.querySelector('[data-file-changed]') !== null;
    } finally {
      progressBar.hidden = true;
      statusOutput.value = '';
    }
  }

  async function pollProgress() {
    // After a failed request, the next poll tries again.
    if (unfinished) await showProgress(unfinished).catch(() => {});
    setTimeout(pollProgress, POLL_INTERVAL_MS);
  }

  async function showProgress(request) {
    const headers = { 'Idempotency-Key': request.key };
    const { rows, finished } = await (await call(consoleUrl('/spreadsheets/progress'), { headers })).json();
    if (request !== unfinished) return;
    if (isCommitting) {
      if (rows === 0) return;
      Object.assign(progressBar, { max: request.rowCount, value: rows });
      statusOutput.value = `${rows.toLocaleString()} of ${request.rowCount.toLocaleString()} rows`;
    } else if (finished) {
      report.innerHTML = await (await call(consoleUrl('/spreadsheets/report'), { headers })).text();
      form.querySelectorAll('.error').forEach((error) => error.remove());
      setPreviewed(null);
      setUnfinished(null);
    } else {
      showUnfinishedNotice(rows);
    }
  }

  /** `committedRowCount` is null until the server has reported it. */
  function showUnfinishedNotice(committedRowCount) {
    const progress = committedRowCount === null ? 'some of its rows may be' : `${committedRowCount.toLocaleString()} of ${unfinished.rowCount.toLocaleString()} rows are`;
    const text = `The import of ${unfinished.fileName} is not finished: ${progress} imported. If it has stopped, choose the same file and press Resume. No row is imported twice.`;
    if (unfinishedNotice.textContent !== text) unfinishedNotice.textContent = text;
    unfinishedNotice.hidden = false;
    resumeButton.hidden = false;
  }
}
