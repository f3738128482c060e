import { drawCharts } from './charts.js';
import { localiseTimes } from './times.js';

/** htmx polls for the badge and swaps the parts that it names. This keeps charts and the focus, and shows failures. */
export function keepLive() {
  const badge = document.getElementById('liveness');
  badge?.addEventListener('htmx:beforeRequest', (event) => document.hidden && event.preventDefault());
  badge?.addEventListener('htmx:afterRequest', ({ detail: { successful } }) => {
    badge.dataset.state = successful ? 'ACTIVE' : 'FAILING';
    badge.textContent = successful ? 'Live' : 'Not updating';
    drawCharts();
  });
  document.addEventListener('htmx:oobBeforeSwap', ({ detail }) => {
    const { target, fragment: { firstElementChild: fresh } } = detail;
    localiseTimes(fresh);
    if (target.dataset.chart) target.dataset.points = fresh.dataset.points;
    detail.shouldSwap = !target.dataset.chart && target.textContent !== fresh.textContent;
    const focusIndex = [...target.querySelectorAll('a, button')].indexOf(document.activeElement);
    if (detail.shouldSwap) queueMicrotask(() => fresh.querySelectorAll('a, button')[focusIndex]?.focus({ preventScroll: true }));
  });
}
