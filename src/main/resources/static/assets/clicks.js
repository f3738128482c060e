const DOUBLE_CLICK_MS = 600;
const DOUBLE_CLICK_PIXELS = 8;

let lastClick = null;

/** Drops the second click of a double click on a button, whatever has moved under the pointer by then. */
export function ignoreDoubleClicks() {
  document.addEventListener('input', () => { lastClick = null; });
  document.addEventListener('click', (event) => {
    if (event.detail === 0) return; // From the keyboard.
    if (getRemainingMs() > 0 && Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < DOUBLE_CLICK_PIXELS) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest('button')) {
      lastClick = { x: event.clientX, y: event.clientY, time: performance.now() };
    }
  }, { capture: true });
}

/** Await it before loading another page, which would take the second click for a first one. */
export function waitForDoubleClickEnd() {
  return new Promise((resolve) => setTimeout(resolve, getRemainingMs()));
}

function getRemainingMs() {
  return lastClick ? lastClick.time + DOUBLE_CLICK_MS - performance.now() : 0;
}
