const PAGE = 20;
const NAMED_SYSTEMS = 8;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const choices = { system: data.systems, truth: data.labels, predicted: data.labels, phenomenon: data.phenomena };
const spelling = (piece) => (Array.isArray(piece) ? piece[0] : piece);
const spelt = (pieces) => pieces.map(spelling).join("");

// A search ignores case, accents (but not the breve of й), invisible characters, and the kind of quote or dash.
function folded(text) {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u0305\u0307-\u036f\p{Cf}]/gu, "")
    .replace(/[`ʼ′\p{Quotation_Mark}]/gu, '"')
    .replace(/\p{Dash}/gu, "-")
    .replaceAll("ς", "σ");
}

const mistakes = data.mistakes.map(([ids, truth, classes, percents, phenomena, texts]) => {
  const searched = [...ids, ...texts.map(spelt)].map(folded);
  return { ids, truth, classes, percents, phenomena, texts, searched };
});
let matches = mistakes;
let first = 0;
let sought = null;

// The pattern of what the user typed, or null for nothing.
function pattern(typed) {
  const literal = folded(typed).trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return literal ? new RegExp(literal.replace(/\s+/g, "\\s+"), "g") : null;
}

// The start and end in `text` of each hit of the search.
function hits(text) {
  if (!sought) return [];
  const origins = [];
  let [searched, offset] = ["", 0];
  for (const character of text) {
    searched += folded(character);
    while (origins.length < searched.length) origins.push(offset);
    offset += character.length;
  }
  origins.push(offset);
  return [...searched.matchAll(sought)].map((hit) => [origins[hit.index], origins[hit.index + hit[0].length]]);
}

// Strings go in as text nodes, never as markup.
function element(tag, className, children) {
  const node = Object.assign(document.createElement(tag), { className });
  for (const child of children) node.append(child);
  return node;
}

const isolated = (text) => element("bdi", "", [text]);

// The nodes of `text`, which starts at `offset` in the text that `found` are hits in.
function marked(text, offset, found) {
  const nodes = [];
  let done = 0;
  for (const [start, end] of found.filter(([start, end]) => end > offset && start < offset + text.length)) {
    const from = Math.max(start - offset, 0);
    nodes.push(text.slice(done, from), element("mark", "", [text.slice(from, end - offset)]));
    done = end - offset;
  }
  return [...nodes, text.slice(done)];
}

function word([, matched, link], children) {
  const node = element("span", matched, children);
  if (link !== undefined) node.dataset.link = link;
  return node;
}

function sentence(pieces) {
  const found = hits(spelt(pieces));
  let offset = 0;
  const nodes = pieces.flatMap((piece) => {
    const children = marked(spelling(piece), offset, found);
    offset += spelling(piece).length;
    return Array.isArray(piece) ? word(piece, children) : children;
  });
  return Object.assign(element("p", "text", nodes), { lang: data.language, dir: "auto" });
}

// One line for each class that was answered, with the systems that gave it.
// A system that gave only labels has no percentage.
function percent(value) {
  return value === null ? "" : ` ${value}%`;
}

function answers({ truth, classes, percents }) {
  const chosen = byId("system").value;
  return data.labels.flatMap((label, answer) => {
    const systems = [...classes.keys()].filter((system) => classes[system] === answer);
    if (!systems.length) return [];
    const named = systems.filter((system, at) => at < NAMED_SYSTEMS || String(system) === chosen);
    const chips = named.map((system) => element("span", "chip", [isolated(data.systems[system]), percent(percents[system])]));
    if (named.length < systems.length) chips.push(`and ${systems.length - named.length} more`);
    const verdict = element("b", answer === truth ? "right" : "wrong", [answer === truth ? "✓ " : "✗ ", isolated(label)]);
    return element("p", "answers", [verdict, ...chips]);
  });
}

function entry(mistake) {
  const tags = mistake.phenomena.map((at) => element("span", "chip", [data.phenomena[at]]));
  const truth = element("span", "", ["true class ", element("b", "truth", [isolated(data.labels[mistake.truth])])]);
  const ids = mistake.ids.map((id) => element("bdi", "id", marked(id, 0, hits(id))));
  const about = element("p", "about", [...ids, truth, ...tags]);
  return element("li", "card", [about, ...mistake.texts.map(sentence), ...answers(mistake)]);
}

function show(from) {
  first = from;
  const page = matches.slice(first, first + PAGE);
  byId("list").replaceChildren(...page.map(entry));
  byId("count").textContent = page.length ? `${first + 1}–${first + page.length} of ${matches.length}` : "No pair matches.";
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE >= matches.length;
}

// The wrong answers of the chosen system, or of them all.
function wrongAnswers({ truth, classes }, system) {
  return (system ? [classes[system]] : classes).filter((answer) => answer !== truth);
}

function filter() {
  const [system, truth, predicted, phenomenon] = Object.keys(choices).map((id) => byId(id).value);
  const disagree = byId("disagree").checked;
  sought = pattern(byId("search").value);
  matches = mistakes.filter(
    (mistake) =>
      wrongAnswers(mistake, system).some((answer) => !predicted || answer === Number(predicted)) &&
      (!truth || mistake.truth === Number(truth)) &&
      (!phenomenon || mistake.phenomena.includes(Number(phenomenon))) &&
      (!disagree || mistake.classes.some((answer) => answer !== mistake.classes[0])) &&
      (!sought || mistake.searched.some((text) => text.search(sought) >= 0)),
  );
  show(0);
}

for (const [id, names] of Object.entries(choices)) {
  names.forEach((name, at) => byId(id).add(new Option(name, at)));
  byId(id).parentElement.hidden = !names.length;
}
for (const [id, step] of Object.entries({ previous: -PAGE, next: PAGE })) {
  byId(id).addEventListener("click", () => {
    show(first + step);
    byId("errors").scrollIntoView();
  });
}
byId("filters").addEventListener("input", filter);
byId("list").addEventListener("pointerover", ({ target }) => {
  for (const node of document.querySelectorAll(".partner")) node.classList.remove("partner");
  if (!target.dataset.link) return;
  for (const node of target.closest("li").querySelectorAll(`[data-link="${target.dataset.link}"]`)) {
    node.classList.add("partner");
  }
});
// After Back, a browser puts the filters' values back with no event, at a moment just past this one.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) setTimeout(filter);
});
filter();
