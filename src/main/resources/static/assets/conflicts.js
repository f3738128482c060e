import { call } from './requests.js';
import { localiseTimes } from './times.js';

const VOLATILE_FIELDS = ['csrf', 'version'];
const loadedValues = new WeakMap();

export function recordLoadedValues(form) {
  listFields(form).forEach((field) => loadedValues.set(field, formatValue(field)));
}

/**
 * Compares the page with a new copy, and shows what has changed. If the copy still has the form, the form takes its
 * version and the fields that the person has not edited, so that sending it again undoes nobody's change unseen.
 */
export async function showConflict(form, error) {
  const copy = new DOMParser().parseFromString(await (await call(location.href)).text(), 'text/html');
  localiseTimes(copy);
  const knownChanges = listChanges(document);
  error.append(...listChanges(copy).filter((change) => !knownChanges.includes(change)).map(createNote));

  const currentForm = [...copy.forms].find((candidate) => identifyForm(candidate) === identifyForm(form));
  if (!currentForm) return;
  for (const field of listFields(form)) {
    const current = currentForm.elements.namedItem(field.name);
    if (current && formatValue(current) !== loadedValues.get(field)) mergeField(field, current);
  }
  form.elements.version.value = currentForm.elements.version.value;
  error.append(createNote('Your typing is kept. Check it, then send the form again.'));
}

function mergeField(field, current) {
  const loaded = loadedValues.get(field);
  const isEdited = formatValue(field) !== loaded;
  const note = `Changed from “${loaded}” to “${formatValue(current)}” meanwhile.${isEdited ? ` You entered “${formatValue(field)}”.` : ''}`;
  if (!isEdited) field.replaceWith(current);
  const kept = isEdited ? field : current;
  loadedValues.set(kept, formatValue(current));
  (kept.closest('label') ?? kept.form).append(createNote(note));
}

const listFields = (form) => [...form.elements].filter((field) => field.name && field.type !== 'hidden');

const listChanges = (page) => [...page.querySelectorAll('[data-change]')]
  .map((row) => [...row.cells].flatMap((cell) => [...cell.childNodes]).map((node) => node.textContent.trim()).filter(Boolean).join(' · '));

const createNote = (text) => Object.assign(document.createElement('small'), { className: 'conflict', textContent: text });

/** Forms with one action, such as those that ship from each location, differ in their hidden fields. */
function identifyForm(form) {
  const hidden = [...form.elements].filter((field) => field.type === 'hidden' && !VOLATILE_FIELDS.includes(field.name));
  return JSON.stringify([form.getAttribute('action'), ...hidden.map((field) => field.value)]);
}

function formatValue(field) {
  if (field.type === 'checkbox') return field.checked ? 'yes' : 'no';
  return field.selectedOptions?.[0]?.text ?? field.value;
}
