// Clusters and their members' courses over time; for a cluster tree, under an eps slider.

const MOST_ROWS = 100;

// `ClusterTree.cut`. Features arrive in the tree's order, and each distance as the first step of the slider that
// reaches it, so that no rounding can make the two disagree.
function cut({ joins, core, neighbours, neighbourSteps }, step) {
  let run = 0;
  const cores = core.map((from, f) => {
    if (f && joins[f - 1] > step) run++;
    return from <= step ? run : -1;
  });
  if (!neighbours) return cores;
  return cores.map((label, f) => {
    if (label >= 0) return label;
    const nearest = neighbours[f].find((other, k) => neighbourSteps[f][k] <= step && cores[other] >= 0);
    return nearest === undefined ? -1 : cores[nearest];
  });
}

// Number the groups as `Clusters` does: most reads first, then the smallest ID. Noise, if any, comes last.
function numbered(labels, { reads, idRanks }, commonestFirst) {
  const found = new Map();
  for (const f of commonestFirst) {
    if (!found.has(labels[f])) found.set(labels[f], { members: [], reads: 0, first: Infinity, noise: labels[f] < 0 });
    const group = found.get(labels[f]);
    group.members.push(f);
    group.reads += reads[f];
    group.first = Math.min(group.first, idRanks[f]);
  }
  const size = (group) => Math.round(group.reads * 1e9);
  const groups = [...found.values()].sort((a, b) => a.noise - b.noise || size(b) - size(a) || a.first - b.first);
  groups.forEach((group, place) => (group.label = group.noise ? -1 : place));
  return groups;
}

function mainTaxon(members, { taxa, taxonNames, reads }) {
  const totals = new Map();
  for (const f of members) if (taxa[f] >= 0) totals.set(taxa[f], (totals.get(taxa[f]) ?? 0) + reads[f]);
  const [best] = [...totals].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  return best ? taxonNames[best[0]] : "";
}

// A curve is the square root of a feature's proportions in one series, as one letter a sample from `low` to `high`.
function curveValues([low, high, letters], { first, levels }, scale) {
  const shares = Array.from(letters, (letter) => (low + ((letter.charCodeAt(0) - first) / levels) * (high - low)) ** 2);
  if (scale === "proportions") return shares.map((share) => 100 * share);
  const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  const spread = Math.sqrt(shares.reduce((sum, share) => sum + (share - mean) ** 2, 0) / shares.length);
  return shares.map((share) => (spread > 1e-12 * mean ? (share - mean) / spread : 0));
}

function sweepChart(width, { steps, counts, noiseShares }, step, { style, hasDepth }, onPick) {
  const top = Math.max(1, largest(counts));
  const x = { low: 0, high: 1, ticks: roundTicks(0, 1, width / 70) };
  const y = { low: 0, high: top, ticks: roundTicks(0, top, 4, whole, 1) };
  const margin = { ...MARGIN, right: MARGIN.left };
  const { svg, toX, toY, line } = chart(width, 150, x, y, "Clusters", margin);
  const grid = range(steps + 1).map((i) => i / steps);
  const [edge, ink] = [toX(1), `fill:${style.palette[6]}`];
  const dashed = `${hasDepth ? "Reads" : "Abundance"} in noise (dashed)`;
  svg.querySelector(".tm-title").style.fill = style.palette[8];
  line(grid, noiseShares.map((share) => share * top), { stroke: style.palette[6], "stroke-dasharray": "5 4" });
  line(grid, counts, { stroke: style.palette[8], "stroke-width": 2 });
  svg.append(
    make("text", { class: "tm-title", x: edge, y: 12, "text-anchor": "end", style: ink }, dashed),
    ...[0, 50, 100].map((p) => make("text", { x: edge + 6, y: toY((p * top) / 100) + 4, style: ink }, `${p}%`)),
    make("line", { stroke: style.ink, x1: toX(grid[step]), x2: toX(grid[step]), y1: toY(0), y2: toY(top) }),
    make("circle", { cx: toX(grid[step]), cy: toY(counts[step]), r: 4, fill: style.palette[8] }),
  );
  svg.addEventListener("click", (event) => {
    onPick((event.clientX - svg.getBoundingClientRect().left - toX(0)) / (edge - toX(0)));
  });
  return svg;
}

function profileChart(width, height, data, series, drawn, look) {
  const { name, times } = data.series[series];
  const curves = drawn.map((f) => curveValues(data.curves[f][series], data.alphabet, look.scale));
  const [low, high] = [Math.min(0, smallest(curves.map(smallest))), largest(curves.map(largest))];
  const y = { low, high: high > low ? high : low + 1 };
  y.ticks = roundTicks(y.low, y.high, height / 36, String);
  const x = look.fold ? { low: 0, high: 366 } : { low: times[0], high: times.at(-1) + (times.length < 2) };
  x.ticks = look.fold ? monthTicks(width / 70) : (data.dated ? dateTicks : roundTicks)(x.low, x.high, width / 95);
  const unit = look.scale === "zscores" ? "Z-score" : "% of the sample";
  const title = `${data.series.length > 1 ? name + ": " : ""}${unit} by ${look.fold ? "day of year" : data.timeName}`;
  const { svg, line } = chart(width, height, x, y, title);
  const xs = look.fold ? times.map(dayOfYear) : times;
  const [opacity, isJoined] = [Math.min(0.9, 0.25 + 2 / drawn.length), joinedTimes(times, look.fold)];
  const black = drawn.indexOf(look.followed);
  curves.forEach((ys, i) => i !== black && line(xs, ys, { stroke: look.colour, opacity }, isJoined));
  if (black >= 0) line(xs, curves[black], { stroke: data.style.ink, class: "tm-line tm-followed" }, isJoined);
  return svg;
}

function view(host, data) {
  const { tree, reads, ids, noun, style } = data;
  const commonestFirst = range(reads.length).sort((a, b) => reads[b] - reads[a] || data.idRanks[a] - data.idRanks[b]);
  const allReads = commonestFirst.reduce((sum, f) => sum + reads[f], 0) || 1;
  const title = noun[0].toUpperCase() + noun.slice(1);
  const [amountName, amountHeading] = data.hasDepth ? ["reads", "#Reads"] : ["abundance", "#Share"];
  const nameOf = (group) => (group.noise ? "Noise" : `${title} ${group.label}`);
  const taxonOf = (f) => data.taxonNames[data.taxa[f]] ?? "";
  // The selection is a feature, not a label, so that it stays with its cluster through every merge.
  let groups, followed, seriesIsChosen;

  const slider = tree && make("input", { type: "range", min: 0, max: 1, step: 1 / tree.steps, value: tree.eps });
  const search = searchBox(() => {
    if (search.value.trim()) followed = commonestFirst.find(isNamed) ?? commonestFirst.find(isFound) ?? followed;
    drawSelection();
  });
  const scale = menu("Scale", { zscores: "Z-scores", proportions: "Proportions" }, drawSelection);
  const fold = make("input", { type: "checkbox", onchange: drawSelection });
  const series = data.series.length > 3 && menu("Series", data.series.map(({ name }) => name), keepSeries);
  const [sweep, list, heading, plots, members, note] = ["sweep", "list", "heading", "plots", "members", "note"].map(
    (name) => make("div", { class: `tm-${name}` }),
  );
  const status = make("div", { class: "tm-status", role: "status" });
  const spansYears = data.dated && data.series.some(({ times }) => times.at(-1) - times[0] > 365);
  fill(
    host,
    tree && [sweep, make("label", { class: "tm-slider" }, make("span", {}, "eps"), slider)],
    status,
    make("div", { class: "tm-controls" }, search, scale, series, spansYears && field(fold, "Fold the years")),
    make("div", { class: "tm-columns" }, list, make("div", {}, heading, plots, members, note)),
  );

  function isNamed(f) {
    return ids[f]?.toLowerCase() === search.value.trim().toLowerCase();
  }

  function isFound(f) {
    const query = search.value.trim().toLowerCase();
    return contains(ids[f], query) || contains(taxonOf(f), query);
  }

  function keepSeries() {
    seriesIsChosen = true;
    drawSelection();
  }

  // Until the reader chooses a series, show the one in which the members are commonest.
  function richestSeries(drawn) {
    const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
    const shares = data.series.map((_, i) =>
      mean(drawn.map((f) => mean(curveValues(data.curves[f][i], data.alphabet, "proportions")))),
    );
    return shares.indexOf(largest(shares));
  }

  function follow(f) {
    followed = f;
    drawSelection();
  }

  function drawCut() {
    const step = tree && Math.round(slider.value * tree.steps);
    groups = numbered(tree ? cut(tree, step) : data.labels, data, commonestFirst);
    followed ??= groups[0].members[0];
    const noise = groups.find((group) => group.noise) ?? { members: [], reads: 0 };
    const share = noise.members.length === reads.length ? 1 : noise.reads / allReads;
    fill(
      status,
      tree && `eps ${(step / tree.steps).toFixed(Math.round(Math.log10(tree.steps)))}: `,
      make("b", {}, counted(groups.filter((group) => !group.noise).length, noun)),
      `; in noise: ${counted(noise.members.length, "feature")}, ${percent(share)} of the ${amountName}`,
    );
    if (tree) fill(sweep, sweepChart(host.clientWidth || 700, tree, step, data, moveSlider));
    drawSelection();
  }

  function moveSlider(eps) {
    slider.value = eps;
    drawCut();
  }

  function drawList(current) {
    const found = groups.filter((group) => group.members.some(isFound));
    const shown = found.filter((group, place) => place < MOST_ROWS || group.noise || group === current);
    const rows = shown.map((group) => ({
      cells: [
        [swatch(colourOf(style, group.label)), group.noise ? "Noise" : group.label],
        whole(group.members.length),
        percent(group.members.length === reads.length ? 1 : group.reads / allReads),
        ...(data.taxonNames.length ? [mainTaxon(group.members, data)] : []),
      ],
      pick: () => follow(group.members.find(isFound)),
      current: group === current,
    }));
    const rest = found.length - shown.length;
    const absent = ids.includes(null) ? "No match; this page lacks the IDs of rarer features." : "No match.";
    const remark = found.length ? rest && `and ${whole(rest)} with fewer reads` : absent;
    const headings = [title, "#Size", amountHeading, ...(data.taxonNames.length ? ["Main taxon"] : [])];
    refill(list, table(headings, rows), remark ? make("div", { class: "tm-note" }, remark) : null);
  }

  function drawMembers(group) {
    const named = group.members.filter((f) => ids[f] !== null);
    const listed = named.filter((f, place) => place < MOST_ROWS || f === followed);
    const amount = (f) => (data.hasDepth ? whole(reads[f]) : percent(reads[f] / allReads));
    const rows = listed.map((f) => ({
      cells: [ids[f], taxonOf(f), amount(f)],
      pick: () => follow(f),
      current: f === followed,
    }));
    const rest = group.members.length - listed.length;
    const remark = rest > 0 && make("div", { class: "tm-note" }, `${counted(rest, "member")} not listed`);
    refill(members, table(["Member", data.taxonNames.length ? "Taxon" : "", amountHeading], rows), remark);
  }

  function drawSelection() {
    const group = groups.find((candidate) => candidate.members.includes(followed));
    const drawn = group.members.filter((f) => data.curves[f]).filter((f, i) => i < data.mostLines || f === followed);
    const look = { scale: scale.value, fold: fold.checked, followed, colour: colourOf(style, group.label) };
    if (series && !seriesIsChosen && drawn.length) series.value = richestSeries(drawn);
    const panels = series ? [+series.value] : range(data.series.length);
    const height = Math.max(130, 230 / panels.length);
    const size = `: ${counted(group.members.length, "feature")}`;
    const amount = data.hasDepth && `, ${counted(group.reads, "read")}`;
    fill(heading, swatch(look.colour), make("b", {}, nameOf(group)), size, amount);
    const width = plots.clientWidth || 420;
    fill(plots, drawn.length > 0 && panels.map((i) => profileChart(width, height, data, i, drawn, look)));
    const lines = `${whole(drawn.length)} of ${counted(group.members.length, "member")} drawn.`;
    const black = data.curves[followed]
      ? ` The black line is ${ids[followed]}${tree ? ", which the view follows as eps moves" : ""}.`
      : " To keep this page small, the curves of rarer features are left out.";
    fill(note, lines, black);
    drawList(group);
    drawMembers(group);
  }

  slider?.addEventListener("input", drawCut);
  onResize(host, drawCut);
  drawCut();
}
