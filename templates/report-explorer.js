/* Finds spaces, marks them on the map and describes them. Names are only ever set as text. */

const MOST_BUTTONS = 60;

document.documentElement.classList.add("has-script");
const data = JSON.parse(document.getElementById("data").textContent);
const [map, panel, search] = ["map", "panel", "search"].map((id) => document.getElementById(id));
const effects = new Map(data.effects);
const spaces = new Map(data.spaces.map((space) => [space.id, space]));
const places = new Map([...map.querySelectorAll(".place")].map((place) => [place, idsOf(place)]));
const placeOf = new Map([...places].flatMap(([place, ids]) => ids.map((id) => [id, place])));
const viewport = new Viewport(map, (target) => pick(target?.closest(".place")));

/** A place lists its spaces as in "-3 1:40". */
function idsOf(place) {
  return place.dataset.spaces.split(" ").flatMap((run) => {
    const [first, last = first] = run.split(":").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

function endsOf(link) {
  return link.dataset.ends.split(" ").map(Number);
}

function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function buttons(ids) {
  const shown = ids.slice(0, MOST_BUTTONS).map((id) => {
    const button = make("button", String(id));
    button.addEventListener("click", () => {
      goTo(id);
      panel.focus({ preventScroll: true });
    });
    return button;
  });
  const more = ids.length - shown.length;
  return more ? [...shown, ` and ${more.toLocaleString("en")} more`] : shown;
}

function landmarksAt(id, kind) {
  const here = data.landmarks.filter((landmark) => landmark.id === id && landmark.kind === kind);
  return here.map((landmark) => make("div", landmark.text));
}

function describe(space) {
  const { id, type, pseudoType, portal } = space;
  const idsWhere = (test) => data.spaces.filter(test).map((other) => other.id);
  const sentences = effects.get(pseudoType) ?? effects.get(type);
  const change = { added: "Created", removed: "Destroyed", changed: `Was ${space.was}` };
  const successors = buttons(space.next ?? []);
  const rows = {
    Name: landmarksAt(id, "name"),
    Type: type ?? "There is no such space.",
    "Pseudo-type": pseudoType,
    Effects: sentences && (sentences.length ? sentences.map((text) => make("div", text)) : "None"),
    Change: change[space.change],
    Region: space.zone,
    Players: landmarksAt(id, "player"),
    "Leads to": successors.length ? successors : type && "Nowhere",
    "Portal to": portal && [...buttons([portal.to]), ` ${portal.when}`],
    Follows: buttons(idsWhere((other) => other.next?.includes(id))),
    "Portals from": buttons(idsWhere((other) => other.portal?.to === id)),
    Notes: space.notes,
  };
  const filled = Object.entries(rows).filter(([, value]) => value?.length);
  const terms = filled.flatMap(([name, value]) => [make("dt", name), make("dd", ...[value].flat())]);
  panel.replaceChildren(make("h3", `Space ${id}`), make("dl", ...terms));
  mark([id]);
}

function list(title, ids) {
  const count = `${ids.length.toLocaleString("en")} ${ids.length === 1 ? "space" : "spaces"}`;
  panel.replaceChildren(make("h3", `${title}: ${count}`), make("p", ...buttons(ids)));
  mark(ids);
}

function placesOf(ids) {
  return new Set(ids.map((id) => placeOf.get(id)).filter(Boolean));
}

/** Marks the places that hold these spaces, and the links of a single one. */
function mark(ids) {
  const marked = placesOf(ids);
  for (const place of places.keys()) place.classList.toggle("marked", marked.has(place));
  for (const link of map.querySelectorAll("[data-ends]")) {
    const ends = endsOf(link).map((id) => placeOf.get(id));
    link.classList.toggle("marked", marked.size === 1 && ends.some((end) => marked.has(end)));
  }
}

function bringIntoView(ids) {
  const boxes = [...placesOf(ids)].map((place) => place.getBBox());
  if (!boxes.length) return;
  const x = Math.min(...boxes.map((box) => box.x)) - 40;
  const y = Math.min(...boxes.map((box) => box.y)) - 40;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + 40 - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + 40 - y;
  viewport.show({ x, y, width, height }, Math.max(viewport.scale, Viewport.READABLE_SCALE));
}

function goTo(id) {
  describe(spaces.get(id));
  bringIntoView([id]);
}

function show(title, ids) {
  const known = ids.filter((id) => spaces.has(id));
  if (known.length === 1) return goTo(known[0]);
  list(title, known);
  bringIntoView(known);
}

function pick(place) {
  const ids = places.get(place);
  if (!ids) return mark([]);
  if (ids.length === 1) describe(spaces.get(ids[0]));
  else list("Drawn as one", ids);
}

function placeNearestTheMiddle() {
  const away = (place) => {
    const { x, y, width, height } = place.getBBox();
    return distance(viewport, { x: x + width / 2, y: y + height / 2 });
  };
  return [...places.keys()].sort((a, b) => away(a) - away(b))[0];
}

/** Names that are just the query win over those that only contain it. */
function matches(query) {
  const number = query.replace(/^[−–]/, "-");
  if (/^-?\d+$/.test(number)) return [Number(number)];
  const named = [
    ...data.landmarks.map(({ text, id }) => [text, id]),
    ...data.spaces.flatMap(({ id, type, pseudoType, zone, region }) =>
      [type, pseudoType, zone, region].filter(Boolean).map((name) => [name, id]),
    ),
  ];
  const wanted = query.toLowerCase();
  const partial = named.filter(([name]) => name.toLowerCase().includes(wanted));
  const exact = partial.filter(([name]) => name.toLowerCase() === wanted);
  return [...new Set((exact.length ? exact : partial).map(([, id]) => id))];
}

search.addEventListener("submit", (event) => {
  event.preventDefault();
  const query = search.querySelector("input").value.trim();
  if (query) show(`“${query}”`, matches(query));
  else mark([]);
});

map.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter") pick(placeNearestTheMiddle());
  else if (event.key === "Escape") mark([]);
  else if (viewport.press(event.key)) event.preventDefault();
});

for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", () => viewport.press(button.dataset.key));
}

for (const button of document.querySelectorAll("[data-finding]")) {
  button.addEventListener("click", () => {
    show("The finding", data.findings[button.dataset.finding]);
    search.scrollIntoView();
    panel.focus({ preventScroll: true });
  });
}

const changed = [
  ...data.spaces.filter((space) => space.change).map((space) => space.id),
  ...[...map.querySelectorAll("[data-ends]:is(.added, .removed)")].flatMap(endsOf),
];
const changesButton = document.getElementById("changes");
changesButton.hidden = !changed.length;
changesButton.addEventListener("click", () => bringIntoView(changed));
