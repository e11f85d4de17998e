// What both kernel-free views need. Names from users' files only ever become text nodes, never markup.

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "line", "text"]);

function make(tag, attributes = {}, ...children) {
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null) node.setAttribute(name, value);
  }
  // JupyterLab would otherwise take the arrow keys for itself.
  if (node.tabIndex >= 0) node.dataset.lmSuppressShortcuts = "true";
  return fill(node, children);
}

// Replace a node's children. Lists may be nested, and whatever is false or null is left out.
function fill(node, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) content.append(child);
  node.replaceChildren(content);
  return node;
}

const range = (n) => Array.from({ length: n }, (_, i) => i);
const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const whole = (n) => n.toLocaleString("en-US");
const counted = (n, noun, plural = noun + "s") => `${whole(n)} ${n === 1 ? noun : plural}`;
const brief = (x) => (x === null ? "" : x && Math.abs(x) < 0.001 ? x.toExponential(1) : String(+x.toPrecision(2)));
const contains = (text, query) => (text ?? "").toLowerCase().includes(query);

function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

const colourOf = (style, label) => (label < 0 ? style.noise : style.palette[label % style.palette.length]);
const swatch = (colour, shape = "") => make("span", { class: `tm-swatch ${shape}`, style: `background:${colour}` });
const field = (name, ...controls) => make("label", {}, name, controls);

function menu(name, options, onchange) {
  const items = Object.entries(options).map(([value, text]) => make("option", { value }, text));
  return make("select", { "aria-label": name, onchange }, items);
}

function searchBox(oninput) {
  return make("input", { type: "search", placeholder: "Find a taxon or ID", "aria-label": "Search", oninput });
}

// A heading that starts with "#" is that of a column of numbers. A row with `pick` can be clicked.
function table(headings, rows) {
  const look = (column) => ({ class: headings[column].startsWith("#") ? "tm-number" : null });
  const line = ({ cells, pick, current = false }) => {
    const [first, ...rest] = cells;
    const content = [pick ? make("button", { type: "button" }, first) : first, ...rest];
    const attributes = pick ? { onclick: pick, "aria-current": current } : {};
    return make("tr", attributes, content.map((cell, column) => make("td", look(column), cell)));
  };
  const head = make("tr", {}, headings.map((text, column) => make("th", look(column), text.replace("#", ""))));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, rows.map(line)));
}

// Redraw a scrolling table, keeping its current row in sight and the keyboard's place on it.
function refill(box, ...children) {
  const hadFocus = box.contains(document.activeElement);
  const row = fill(box, children).querySelector('[aria-current="true"]');
  if (!row) return;
  const [top, bottom] = [row.offsetTop - row.offsetHeight - 1, row.offsetTop + row.offsetHeight - box.clientHeight];
  box.scrollTop = Math.min(top, Math.max(bottom, box.scrollTop));
  if (hadFocus) row.querySelector("button").focus({ preventScroll: true });
}

// Draw at the true width, so that text keeps its size on any page.
function onResize(host, draw) {
  let width = host.clientWidth;
  new ResizeObserver(() => {
    if (host.clientWidth && host.clientWidth !== width) requestAnimationFrame(draw);
    width = host.clientWidth;
  }).observe(host);
}

// The data travel as JSON, deflated and in base64, in an attribute of the view's element.
async function start(host, view) {
  const bytes = Uint8Array.from(atob(host.dataset.payload), (letter) => letter.charCodeAt(0));
  const data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  view(host.querySelector(".tm-body"), data);
  host.dataset.ready = "true";
}
