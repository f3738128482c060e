import '../webjars/htmx.org/dist/htmx.esm.js';
import { drawCharts } from './charts.js';
import { ignoreDoubleClicks } from './clicks.js';
import { sendFormsInPlace } from './forms.js';
import { offerImport } from './imports.js';
import { keepLive } from './live.js';
import { localiseTimes, tickCountdowns } from './times.js';

localiseTimes(document);
tickCountdowns();
drawCharts();
ignoreDoubleClicks();
sendFormsInPlace();
offerImport(document.getElementById('import'));
document.getElementById('print')?.addEventListener('click', () => print());
keepLive();
