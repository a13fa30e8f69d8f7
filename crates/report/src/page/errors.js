const PAGE = 20;
const NAMED_SYSTEMS = 8;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const folded = (text) => text.normalize("NFC").toLowerCase().replaceAll("ё", "е");
const spelling = (piece) => (Array.isArray(piece) ? piece[0] : piece);
const mistakes = data.mistakes.map(([id, truth, classes, percents, phenomena, texts]) => {
  const searched = folded([id, ...texts.map((text) => text.map(spelling).join(""))].join("\n"));
  return { id, truth, classes, percents, phenomena, texts, searched };
});
let matches = mistakes;
let first = 0;

// Strings go in as text nodes, never as markup.
function element(tag, className, children) {
  const node = Object.assign(document.createElement(tag), { className });
  for (const child of children) node.append(child);
  return node;
}

const isolated = (text) => element("bdi", "", [text]);

function word(piece) {
  if (!Array.isArray(piece)) return piece;
  const [text, matched, link] = piece;
  const node = element("span", matched, [text]);
  if (link !== undefined) node.dataset.link = link;
  return node;
}

function sentence(pieces) {
  return Object.assign(element("p", "text", pieces.map(word)), { lang: data.language, dir: "auto" });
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
  const about = element("p", "about", [isolated(mistake.id), truth, ...tags]);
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

function filter() {
  const [system, truth, phenomenon, search] = ["system", "truth", "phenomenon", "search"].map((id) => byId(id).value);
  const [sought, disagree] = [folded(search.trim()), byId("disagree").checked];
  matches = mistakes.filter(
    (mistake) =>
      (!system || mistake.classes[system] !== mistake.truth) &&
      (!truth || mistake.truth === Number(truth)) &&
      (!phenomenon || mistake.phenomena.includes(Number(phenomenon))) &&
      (!disagree || mistake.classes.some((answer) => answer !== mistake.classes[0])) &&
      mistake.searched.includes(sought),
  );
  show(0);
}

for (const [id, names] of Object.entries({ system: data.systems, truth: data.labels, phenomenon: data.phenomena })) {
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
filter();
