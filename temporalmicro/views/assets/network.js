// One network, or one for each season on a shared layout. Circles are taxa and triangles are factors.

const MOST_KEYS = 8;
const FACTORS = -2; // their group when nodes are coloured by taxon

// Each season's columns become objects: `nodes` by their place in the shared list, and `edges`, strongest first.
function readSeason(season, shared) {
  const row = (columns, i) => Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[i]]));
  const rows = (columns) => Object.values(columns)[0].map((_, i) => row(columns, i));
  const nodes = new Map(rows(season.nodes).map((node) => [node.place, { ...shared[node.place], ...node }]));
  return { ...season, nodes, edges: rows(season.edges) };
}

function nodeMark(node, x, y, radius, colour, style) {
  const look = { class: "tm-node", "data-node": node.id, fill: colour };
  if (node.factor) {
    const d = `M${x} ${y - 1.3 * radius}l${1.2 * radius} ${2.1 * radius}h${-2.4 * radius}z`;
    return make("path", { ...look, d, stroke: style.ink });
  }
  return make("circle", { ...look, cx: x, cy: y, r: radius, stroke: "#fff" });
}

// Name the first nodes that have room, to their right or else to their left.
function nodeLabels(nodes, place, width) {
  const factors = nodes.filter((node) => node.factor).map(place);
  const taken = factors.map(([x, y, radius]) => [x - radius, x + radius, y]);
  return nodes.map((node) => {
    const [x, y, radius] = place(node);
    const name = node.name.length > 24 ? `${node.name.slice(0, 23)}…` : node.name;
    const length = 7 * name.length;
    const isClear = (left) => taken.every(([a, b, c]) => left > b || left + length < a || Math.abs(y - c) > 11);
    const isFree = (left) => left > 0 && left + length < width && isClear(left);
    const left = [x + radius + 3, x - radius - 3 - length].find(isFree);
    if (left === undefined) return null;
    taken.push([left, left + length, y]);
    const anchor = left > x ? { x: left } : { x: left + length, "text-anchor": "end" };
    return make("text", { class: "tm-label", y: y + 4, ...anchor }, name);
  });
}

function nodeDetails(node, season) {
  const split = node.membership !== null && ` (membership ${node.membership.toFixed(2)})`;
  const second = node.second !== null && `; also ${node.second} (${node.secondMembership.toFixed(2)})`;
  const lines = [
    make("b", {}, node.name),
    node.id !== node.name && node.id,
    node.factor ? "Environmental factor" : node.lineage,
    !node.factor && node.abundance !== null && `${brief(100 * node.abundance)}% of a sample, on average`,
    counted(node.degree, "edge") + (season.name ? ` in ${season.name}` : ""),
    node.community !== null && (node.community < 0 ? "In no community" : [`Community ${node.community}`, split, second]),
  ];
  return lines.map((line) => line && make("div", {}, line));
}

function view(host, data) {
  const { style } = data;
  const seasons = data.seasons.map((season) => readSeason(season, data.nodes));
  const edges = seasons.flatMap((season) => season.edges);
  const weights = edges.map((edge) => edge.weight).sort((a, b) => a - b);
  const camera = { zoom: 1, x: 0, y: 0 };
  let shown = seasons;
  let focus = null; // {node} or {group, season}

  const tabs = [seasons, ...seasons.map((season) => [season])].map((choice, i) => {
    const onclick = () => {
      shown = choice;
      if (focus?.season && !shown.includes(focus.season)) focus = null;
      tabs.forEach((tab, k) => tab.setAttribute("aria-pressed", k === i));
      draw();
    };
    return make("button", { type: "button", "aria-pressed": !i, onclick }, i ? choice[0].name : "All seasons");
  });
  const colourBy = menu("Colour", data.colourings, () => setFocus(null));
  // The slider moves through the weights by rank, so that each step hides about as many edges as the last.
  const threshold = make("input", { type: "range", min: 0, max: 99, value: 0, oninput: draw });
  const unexplained = make("input", { type: "checkbox", onchange: draw });
  const search = searchBox(() => setFocus(null));
  const zoomButton = (text, name, factor) =>
    make("button", { type: "button", "aria-label": name, onclick: () => zoom(factor) }, text);
  const [readout, panels, key, partners, tip] = ["readout", "panels", "key", "partners", "tip"].map((name) =>
    make("div", { class: `tm-${name}` }),
  );
  fill(
    host,
    seasons.length > 1 && make("div", { class: "tm-tabs" }, tabs),
    edges.length > 0 &&
      make("div", { class: "tm-controls" }, [
        search,
        Object.keys(data.colourings).length > 1 && colourBy,
        field("Least weight", threshold, readout),
        edges.some((edge) => edge.cause) && field(unexplained, "Hide edges that the annual cycle or a factor explains"),
        make("div", { class: "tm-tabs" }, zoomButton("+", "Zoom in", 1.6), zoomButton("−", "Zoom out", 1 / 1.6)),
      ]),
    [panels, key, partners, tip],
  );

  const leastWeight = () => weights[Math.floor((threshold.value / 100) * weights.length)] ?? 0;
  const byCommunity = () => colourBy.value === "community";
  const groupOf = (node) => (byCommunity() ? (node.community ?? -1) : node.factor ? FACTORS : node.taxon);
  const otherColour = data.taxa.length ? style.noise : style.palette[0];
  const groupColour = (group) =>
    byCommunity() ? colourOf(style, group) : group === FACTORS ? "#fff" : (data.taxa[group]?.colour ?? otherColour);

  function passing(season) {
    const least = leastWeight();
    return season.edges.filter((edge) => edge.weight >= least && !(unexplained.checked && edge.cause));
  }

  function setFocus(next) {
    const isRepeat = ["node", "group", "season"].every((part) => next?.[part] === focus?.[part]);
    focus = isRepeat ? null : next;
    draw();
  }

  function zoom(factor) {
    camera.zoom = Math.max(1, camera.zoom * factor);
    if (camera.zoom < 1.01) Object.assign(camera, { zoom: 1, x: 0, y: 0 });
    draw();
  }

  // The nodes that the search or the focus picks out, or null if there is neither.
  function lit(season, links) {
    const query = search.value.trim().toLowerCase();
    const those = (test) => new Set([...season.nodes.values()].filter(test).map((node) => node.place));
    if (focus?.node !== undefined) {
      const touching = links.filter((edge) => edge.source === focus.node || edge.target === focus.node);
      return new Set([focus.node, ...touching.flatMap((edge) => [edge.source, edge.target])]);
    }
    if (query) return those((node) => [node.id, node.name, node.lineage].some((text) => contains(text, query)));
    // A community's number means nothing in another season, so there its members are lit instead.
    return focus && those((node) => groupOf((focus.season ?? season).nodes.get(node.place) ?? {}) === focus.group);
  }

  function edgePaths(links, place, season, strength) {
    const segment = (edge) =>
      [edge.source, edge.target].map((end, i) => "ML"[i] + place(season.nodes.get(end)).slice(0, 2).join(" ")).join("");
    const opacity = strength * Math.min(0.8, 0.15 + 12 / Math.sqrt(links.length));
    return Object.entries(style.signs).map(([sign, { colour }]) => {
      const d = links.filter((edge) => edge.sign === +sign).map(segment).join("");
      return d && make("path", { class: "tm-edges", "data-sign": sign, d, stroke: colour, opacity });
    });
  }

  function picture(season, links, width, height) {
    const places = new Set(links.flatMap((edge) => [edge.source, edge.target]));
    const nodes = [...places].map((at) => season.nodes.get(at));
    nodes.sort((a, b) => a.factor - b.factor || b.abundance - a.abundance || a.place - b.place);
    const unit = Math.min(4.5, Math.max(1.6, (0.15 * height * Math.sqrt(camera.zoom)) / Math.sqrt(data.nodes.length)));
    const [spanX, spanY] = [camera.zoom * (Math.min(width, 1.4 * height) / 2 - 14), camera.zoom * (height / 2 - 14)];
    const place = (node) => [
      +(width / 2 + (node.x - camera.x) * spanX).toFixed(1),
      +(height / 2 - (node.y - camera.y) * spanY).toFixed(1),
      node.factor ? Math.max(5, 1.5 * unit) : unit * (1 + 1.6 * Math.sqrt((node.abundance ?? 0) / data.topAbundance)),
    ];
    const bright = lit(season, links);
    const isLit = (node) => !bright || bright.has(node.place);
    const isLitEdge = ({ source, target }) =>
      focus?.node === undefined ? bright.has(source) && bright.has(target) : [source, target].includes(focus.node);
    const marks = nodes.map((node) => {
      const mark = nodeMark(node, ...place(node), groupColour(groupOf(node)), style);
      mark.setAttribute("opacity", isLit(node) ? 1 : 0.12);
      if (byCommunity() && node.second !== null) {
        mark.setAttribute("stroke", colourOf(style, node.second));
        mark.setAttribute("stroke-width", Math.max(1.2, 0.45 * unit));
      }
      mark.addEventListener("pointerenter", () => showTip(mark, nodeDetails(node, season)));
      mark.addEventListener("pointerleave", () => fill(tip));
      mark.addEventListener("click", () => setFocus({ node: node.place }));
      return mark;
    });
    const importance = (node) => (node.place === focus?.node ? 3 : node.factor ? 2 : (node.abundance ?? 0));
    const named = nodes.filter((node) => isLit(node) && (node.factor || bright || nodes.length < 40));
    const svg = make("svg", { width, height, role: "img", "aria-label": `Network ${season.name}` }, [
      edgePaths(links, place, season, bright ? 0.15 : 1),
      bright && edgePaths(links.filter(isLitEdge), place, season, 1),
      marks,
      nodeLabels(named.sort((a, b) => importance(b) - importance(a)).slice(0, bright ? 16 : 40), place, width),
    ]);
    svg.addEventListener("pointerdown", (event) => event.target === svg && drag(event, spanX, spanY));
    svg.style.touchAction = camera.zoom > 1 ? "none" : "auto";
    return svg;
  }

  // Dragging the background pans a zoomed picture; a click on it clears the focus.
  function drag(down, spanX, spanY) {
    const [from, done] = [{ ...camera }, new AbortController()];
    const move = (event) => {
      if (camera.zoom === 1) return;
      camera.x = from.x - (event.clientX - down.clientX) / spanX;
      camera.y = from.y + (event.clientY - down.clientY) / spanY;
      draw();
    };
    const release = () => {
      done.abort();
      if (focus && camera.x === from.x && camera.y === from.y) setFocus(null);
    };
    addEventListener("pointermove", move, { signal: done.signal });
    addEventListener("pointerup", release, { signal: done.signal });
    addEventListener("pointercancel", () => done.abort(), { signal: done.signal });
  }

  function showTip(mark, content) {
    const [box, frame] = [mark.getBoundingClientRect(), host.getBoundingClientRect()];
    fill(tip, content);
    const left = Math.min(box.right - frame.left + 6, frame.width - tip.offsetWidth);
    const below = box.bottom - frame.top + 6;
    tip.style.left = `${Math.max(0, left)}px`;
    tip.style.top = `${below + tip.offsetHeight < frame.height ? below : box.top - frame.top - tip.offsetHeight - 6}px`;
  }

  function groupButton(group, name, season) {
    const pressed = focus?.group === group && focus.season === season;
    const attributes = { type: "button", "aria-pressed": pressed, onclick: () => setFocus({ group, season }) };
    return make("button", attributes, swatch(groupColour(group)), name);
  }

  function panel(season, width, height) {
    const links = passing(season);
    const ends = new Set(links.flatMap((edge) => [edge.source, edge.target]));
    const part = links.length < season.nEdges ? `${whole(links.length)} of ` : "";
    const size = `${counted(ends.size, "linked node")}, ${part}${counted(season.nEdges, "edge")}`;
    const left = season.edges.length < season.nEdges && `This page holds the ${whole(season.edges.length)} strongest.`;
    const keys = range(Math.min(season.nCommunities, MOST_KEYS)).map((label) => groupButton(label, label, season));
    const more = season.nCommunities > MOST_KEYS && `and ${season.nCommunities - MOST_KEYS} more`;
    return make("div", { class: "tm-panel", "data-season": season.name }, [
      make("div", { class: "tm-status" }, season.name && [make("b", {}, season.name), ": "], size),
      season.nEdges ? picture(season, links, width, height) : make("div", { class: "tm-empty" }, season.note),
      byCommunity() && keys.length > 0 && make("div", { class: "tm-key" }, "Communities", keys, more),
      left && make("div", { class: "tm-note" }, left),
    ]);
  }

  function drawKey() {
    const nodes = shown.flatMap((season) => [...season.nodes.values()]);
    const signs = Object.entries(style.signs).filter(([sign]) => edges.some((edge) => edge.sign === +sign));
    const item = (...content) => make("span", {}, content);
    fill(key, edges.length > 0 && [
      !byCommunity() && data.taxa.map(({ name }, group) => groupButton(group, name)),
      !byCommunity() && data.taxa.length > 0 && groupButton(-1, "other or unnamed"),
      item("● taxon, sized by abundance"),
      nodes.some((node) => node.factor) && item("▲ factor"),
      byCommunity() && nodes.some((node) => node.second !== null) && item("◎ rim: a second community"),
      byCommunity() && nodes.some((node) => node.community < 0) && item(swatch(style.noise), "in no community"),
      signs.map(([, { colour, name }]) => item(swatch(colour, "tm-stroke"), name)),
    ]);
  }

  function drawPartners() {
    if (focus?.node === undefined) {
      const hint = "Point at a node for its details, and click it for its partners.";
      return fill(partners, edges.length > 0 && make("div", { class: "tm-note" }, hint));
    }
    const row = (season, edge) => {
      const other = season.nodes.get(edge.source + edge.target - focus.node);
      const test = [brief(edge.weight), brief(edge.q ?? edge.p), edge.n, edge.cause];
      const cells = [other.name, other.id, season.name, style.signs[edge.sign].name, ...test];
      return { cells, pick: () => setFocus({ node: other.place }) };
    };
    const rows = shown.flatMap((season) =>
      passing(season).filter((edge) => [edge.source, edge.target].includes(focus.node)).map((edge) => row(season, edge)),
    );
    const test = edges.some((edge) => edge.q !== null) ? "#q" : "#p";
    const headings = ["Partner", "ID", seasons[0].name && "Season", "Sign", "#Weight", test, "#Samples", "Explained by"];
    const { name, id } = data.nodes[focus.node];
    const heading = [make("b", {}, name), id !== name && ` (${id})`, `: ${counted(rows.length, "edge")} shown`];
    const list = make("div", { class: "tm-members" }, table(headings, rows));
    fill(partners, make("div", { class: "tm-heading" }, heading), list);
  }

  function draw() {
    const room = host.clientWidth || 700;
    const columns = shown.length > 1 && room > 560 ? 2 : 1;
    const width = Math.floor((room - 14 * (columns - 1)) / columns);
    panels.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    fill(panels, shown.map((season) => panel(season, width, Math.round(Math.min(0.8 * width, 600)))));
    fill(readout, leastWeight());
    fill(tip);
    drawKey();
    drawPartners();
  }

  onResize(host, draw);
  draw();
}
