import uPlot from '../webjars/uplot/dist/uPlot.esm.js';
import { dateAndTime } from './times.js';

const HEIGHT = 200;
const WHOLE_STEPS = Array.from({ length: 13 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const charts = new Map();

/** Draws each chart, or redraws it from its points if it is there already. */
export function drawCharts() {
  for (const box of document.querySelectorAll('[data-chart]')) {
    const points = JSON.parse(box.dataset.points);
    const data = [points.map(({ x }) => x), points.map(({ y }) => y)];
    if (charts.has(box)) charts.get(box).setData(data);
    else charts.set(box, newChart(box, data));
  }
}

function newChart(box, data) {
  const { color, borderColor, accentColor } = getComputedStyle(box);
  const axis = { stroke: color, ticks: { show: false } };
  const isBars = box.dataset.chart === 'bars';
  const size = () => ({ width: box.clientWidth, height: HEIGHT });
  const chart = new uPlot({
    ...size(),
    ms: 1,
    scales: { y: { range: (_, least, most) => [Math.min(0, least), Math.max(4, most * 1.1)] } },
    axes: [{ ...axis, grid: { show: false }, space: 90 }, { ...axis, grid: { stroke: borderColor, width: 1 }, incrs: WHOLE_STEPS, size: 60 }],
    series: [
      { label: 'Time', value: (_, time) => (time ? dateAndTime.format(time) : '–') },
      { label: box.dataset.label, stroke: accentColor, fill: isBars ? accentColor : null, width: isBars ? 0 : 2, points: { show: false }, paths: uPlot.paths[box.dataset.chart]({}) },
    ],
  }, data, box);
  addEventListener('resize', () => chart.setSize(size()));
  return chart;
}
