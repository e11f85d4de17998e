// Line charts: round ticks, calendar ticks, and a frame that maps values to pixels.

const DAY = 864e5;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const MARGIN = { left: 54, right: 16, top: 20, bottom: 22 };

function roundTicks(low, high, most, name = String, least = 0) {
  const rough = Math.max((high - low) / most, least);
  const step = [1, 2, 5, 10].map((k) => k * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  const first = Math.ceil(low / step - 1e-9);
  return range(Math.floor(high / step + 1e-9) - first + 1)
    .map((i) => +((first + i) * step).toPrecision(12))
    .map((value) => [value, name(value)]);
}

// Dates are days since 1970.
function dateTicks(low, high, most) {
  const stamp = (day) => new Date(day * DAY).toISOString();
  if (high - low < 2) return roundTicks(24 * low, 24 * high, most).map(([h]) => [h / 24, stamp(h / 24).slice(11, 16)]);
  if (high - low < 90) return roundTicks(low, high, most, (day) => stamp(day).slice(0, 10), 1);
  const needed = (high - low) / 30.4 / most;
  const step = [1, 2, 3, 6, 12, 24, 60, 120].find((months) => months >= needed) ?? 600 * Math.ceil(needed / 600);
  const ticks = [];
  for (let month = Math.floor((low / 30.44 - 1) / step) * step; ; month += step) {
    const date = new Date(Date.UTC(1970, month));
    const year = date.getUTCFullYear();
    if (date / DAY > high) return ticks;
    if (date / DAY >= low) ticks.push([date / DAY, step < 12 ? `${MONTHS[date.getUTCMonth()]} ${year}` : `${year}`]);
  }
}

const yearOf = (day) => new Date(day * DAY).getUTCFullYear();
const dayOfYear = (day) => day - Date.UTC(yearOf(day), 0) / DAY;
const monthTicks = (most) =>
  MONTHS.map((name, month) => [Date.UTC(1970, month) / DAY, name]).filter((_, month) => most > 5 || month % 3 === 0);

// Whether to join a sample to the one before: not across a long gap, nor across the new year of a folded series.
function joinedTimes(times, fold) {
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  const longest = 8 * [...gaps].sort((a, b) => a - b)[gaps.length >> 1];
  const joined = gaps.map((gap, i) => gap <= longest && !(fold && yearOf(times[i]) !== yearOf(times[i + 1])));
  return (i) => joined[i - 1];
}

// `x` and `y` each hold `low`, `high` and `ticks`.
function chart(width, height, x, y, title, margin = MARGIN) {
  const [right, bottom] = [width - margin.right, height - margin.bottom];
  const toX = (value) => margin.left + ((value - x.low) / (x.high - x.low)) * (right - margin.left);
  const toY = (value) => bottom - ((value - y.low) / (y.high - y.low)) * (bottom - margin.top);
  const across = ([value, name]) => [
    make("line", { class: "tm-grid", x1: margin.left, x2: right, y1: toY(value), y2: toY(value) }),
    make("text", { x: margin.left - 6, y: toY(value) + 4, "text-anchor": "end" }, name),
  ];
  const along = ([value, name]) => [
    make("line", { class: "tm-tick", x1: toX(value), x2: toX(value), y1: bottom, y2: bottom + 4 }),
    toX(value) + 3 * name.length < width &&
      make("text", { x: toX(value), y: height - 5, "text-anchor": "middle" }, name),
  ];
  const axis = make("line", { class: "tm-tick", x1: margin.left, x2: right, y1: bottom, y2: bottom });
  const heading = make("text", { class: "tm-title", x: margin.left, y: 12 }, title);
  const svg = make("svg", { width, height, role: "img", "aria-label": title }, y.ticks.map(across), x.ticks.map(along));
  svg.append(axis, heading);
  const line = (xs, ys, attributes, isJoined = () => true) => {
    const joins = (i) => i > 0 && i < xs.length && isJoined(i);
    const dot = (i) => (joins(i) || joins(i + 1) ? "" : "m-1,-1h2v2h-2z"); // a lone sample would not show otherwise
    const move = (i) => `${joins(i) ? "L" : "M"}${toX(xs[i]).toFixed(1)} ${toY(ys[i]).toFixed(1)}${dot(i)}`;
    return svg.appendChild(make("path", { class: "tm-line", d: range(xs.length).map(move).join(""), ...attributes }));
  };
  return { svg, toX, toY, line };
}
