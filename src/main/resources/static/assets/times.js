// The server speaks UTC. Only the browser knows the viewer's zone.

export const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function localiseTimes(root) {
  for (const time of root.querySelectorAll('time')) {
    time.textContent = dateAndTime.format(new Date(time.dateTime));
  }
  root.querySelectorAll('input[type=datetime-local]').forEach(localiseField);
}

function localiseField(field) {
  const { instant } = field.dataset;
  if (instant) {
    const at = new Date(instant);
    field.defaultValue = new Date(at - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
  field.nextElementSibling.remove();
  field.disabled = false;
}

document.addEventListener('formdata', ({ target, formData }) => {
  for (const field of target.querySelectorAll('input[type=datetime-local]')) {
    // The field shows no seconds, so one that was left alone goes back as it came.
    if (field.value) formData.set(field.name, field.value === field.defaultValue ? field.dataset.instant : new Date(field.value).toISOString());
  }
});

export function tickCountdowns() {
  // Holds end by the server's clock, and the viewer's may be wrong.
  const skew = Date.parse(document.body.dataset.now) - Date.now();
  const tick = () => document.querySelectorAll('[data-until]').forEach((countdown) => {
    const left = Math.floor((Date.parse(countdown.dataset.until) - Date.now() - skew) / 1000);
    countdown.textContent = left <= 0 ? 'Hold ended'
      : left >= 7200 ? `${Math.floor(left / 3600)} hours left`
      : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')} left`;
  });
  tick();
  setInterval(tick, 1000);
}
