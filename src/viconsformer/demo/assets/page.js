// Gradio runs this with `element`, the root of page.html, and `props`. Users' text only ever becomes text nodes.
const { wording, kind, examples, colours, unsureBelow, maxUploadBytes } = props.settings;
const api = `${window.gradio_config.root}/gradio_api`;
const find = (selector) => element.querySelector(selector);

let language = navigator.languages.some((name) => name.startsWith("vi")) ? "vi" : "en";
let message = null; // a Fault that belongs to no question
// All that is known about the current photo. A reply is written into the photo that asked for it, so a late reply for
// an earlier photo changes nothing on the screen.
let photo = null;

// Talking to the server

class Fault extends Error {
  constructor(name, detail = "") {
    super(name);
    this.name = name; // a message in wording.yaml
    this.detail = detail;
  }
}

const asFault = (error) => (error instanceof Fault ? error : new Fault("failed"));

async function sendFile(file) {
  const body = new FormData();
  body.append("files", file);
  const [path] = await (await fetch(`${api}/upload`, { method: "POST", body })).json();
  return path;
}

async function callEndpoint(name, data) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ data }) };
  const { event_id } = await (await fetch(`${api}/call/${name}`, request)).json();
  const events = await (await fetch(`${api}/call/${name}/${event_id}`)).text();
  const completed = events.match(/^event: complete\ndata: (.*)$/m);
  if (!completed) throw new Fault("failed");
  return JSON.parse(completed[1])[0];
}

async function request(target, name, ...values) {
  let reply = target.path && (await callEndpoint(name, [{ path: target.path }, ...values]));
  // The server deletes old uploads, but the browser still has the file.
  if (!reply || reply.fault === "expired") {
    target.path = await sendFile(target.file);
    reply = await callEndpoint(name, [{ path: target.path }, ...values]);
  }
  if (reply.fault) throw new Fault(reply.fault, reply.detail);
  return reply;
}

// Each photo's requests run one after another, so its questions are answered in the order in which they were sent.
function enqueue(target, work, onFault) {
  target.queue = target.queue.then(async () => {
    if (target !== photo) return;
    try {
      await work();
    } catch (error) {
      if (target === photo) onFault(asFault(error));
    }
    render();
  });
}

async function fetchPage(target, page) {
  target.previews[page] ??= await request(target, "show", page);
}

// What the user does

function report(fault) {
  message = fault;
  render();
  find("#message").scrollIntoView({ block: "nearest" });
}

function removePhoto() {
  photo = message = null;
  render();
}

function openPhoto(file, suggestions = []) {
  removePhoto();
  if (file.size > maxUploadBytes) return report(new Fault("tooLarge"));
  const target = { file, suggestions, previews: {}, page: 1, turns: [], queue: Promise.resolve() };
  const giveUp = (fault) => {
    photo = null;
    report(fault);
  };
  photo = target;
  enqueue(target, () => fetchPage(target, 1), giveUp);
  enqueue(target, async () => (target.lines = (await request(target, "read")).lines), giveUp);
  render();
}

async function openExample(example) {
  const content = await (await fetch(example.url)).blob();
  openPhoto(new File([content], `${example.name}.jpg`), example.questions);
  ask(example.questions[0]);
}

function turnTo(target, page) {
  target.page = page;
  enqueue(target, () => fetchPage(target, page), report);
  render();
}

function select(target, turn, result) {
  target.selected = { turn, result };
  turnTo(target, result.page ?? (result.answer ? 1 : target.page));
}

function ask(question) {
  if (!photo) return report(new Fault("noPhoto"));
  if (!question.trim()) return report(new Fault("noQuestion"));
  const target = photo;
  const turn = { question };
  const answer = async () => {
    const result = await request(target, "ask", question);
    await fetchPage(target, result.page ?? 1); // a picture that came later would push the answer off a phone's screen
    turn.result = result;
    if (target !== photo || turn !== target.turns[0]) return;
    select(target, turn, turn.result);
    find("#history li").scrollIntoView({ block: "nearest" });
  };
  message = target.selected = null;
  target.turns.unshift(turn);
  enqueue(target, answer, (fault) => (turn.fault = fault));
  render();
  find("#history li").scrollIntoView({ block: "nearest" });
}

// Drawing the page from `photo`, `message` and `language`

function say(name, values = {}) {
  return wording[language][name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const rectangle = ([x0, y0, x1, y1], style) => shape("rect", { x: x0, y: y0, width: x1 - x0, height: y1 - y0, ...style });
const button = (properties, ...children) => make("button", { type: "button", ...properties }, ...children);
const percent = (score) => `${Math.min(99, Math.floor(100 * score))}%`; // no answer is certain
const isUnsure = (result) => Boolean(result?.answer) && result.score < unsureBelow;
const colourOf = (index) => colours[index % colours.length];

function faultNodes(fault) {
  const text = say(fault.name, { megabytes: maxUploadBytes / 1e6 });
  return [text, make("small", { lang: "en" }, fault.detail)];
}

function ifOnPage(result) {
  return result && (result.page ?? 1) === photo.page ? result : {};
}

// Everything but the answer is dimmed, so that a small word stands out in a busy photo. The outlines are hidden
// inside the boxes too, so neighbouring words share one outline and no letter is covered.
function answerLayer(wordBoxes, whole, dims) {
  const boxes = wordBoxes.map(([x0, y0, x1, y1]) => {
    const margin = 0.15 * Math.min(x1 - x0, y1 - y0);
    return [x0 - margin, y0, x1 + margin, y1];
  });
  const all = (style) => boxes.map((box) => rectangle(box, style));
  return shape(
    "g",
    { mask: "url(#all-but-answer)" },
    shape("mask", { id: "all-but-answer" }, rectangle(whole, { fill: "white" }), ...all({ fill: "black" })),
    rectangle(whole, { fill: "black", opacity: dims ? 0.4 : 0 }),
    ...all({ class: "halo" }),
    ...all({ class: "outline" }),
  );
}

function pictureNode() {
  const preview = photo.previews[photo.page];
  if (!preview) return make("p", { className: "waiting" }, say("reading"));
  const { url, width, height } = preview;
  const whole = [0, 0, width, height];
  const layers = [shape("image", { href: url, width, height, preserveAspectRatio: "none" })];
  const tint = ([x0, y0, x1, y1], colour, opacity) => {
    const style = { fill: colour, stroke: colour, "fill-opacity": opacity };
    layers.push(rectangle([x0 * width, y0 * height, x1 * width, y1 * height], style));
  };
  const { constituents = [], regions = [] } = ifOnPage(photo.selected?.turn.result);
  const { boxes = [] } = ifOnPage(photo.selected?.result);
  const showsConstituents = find("#constituents").open;
  if (showsConstituents) {
    constituents.forEach((each, index) => each.boxes.forEach((box) => tint(box, colourOf(index), 0.33)));
  }
  const heaviest = Math.max(...regions.map((region) => region.weight));
  for (const { box, weight } of regions) tint(box, colourOf(1), (0.5 * weight) / heaviest);
  if (boxes.length) layers.push(answerLayer(boxes, whole, !showsConstituents));
  return shape("svg", { viewBox: whole.join(" "), role: "img", "aria-label": say("picture") }, ...layers);
}

// On a phone, the newest answer stands right below the picture, so any other that is outlined has to be named.
function captionNodes() {
  const { turn, result } = photo.selected ?? {};
  if (!turn || result === photo.turns[0].result) return [];
  const answer = make("b", {}, result.answer || say("declined"));
  return [make("p", { id: "caption" }, `${turn.question} `, answer)];
}

function turnParts(turn) {
  const { question, result, fault } = turn;
  const asked = make("span", { className: "asked" }, question);
  if (fault) return [asked, make("div", { className: "message" }, ...faultNodes(fault))];
  if (!result) return [asked, make("div", { className: "waiting" }, say("waiting"))];

  const outline = (chosen) => () => {
    select(photo, turn, chosen);
    find("#picture").scrollIntoView({ block: "nearest" });
  };
  const body = button({ className: "turn", onclick: outline(result) }, asked);
  if (result.answer) {
    const notes = [say(isUnsure(result) ? "unsure" : "chance", { score: percent(result.score) })];
    if (result.page) notes.push(say("onPage", result));
    body.append(make("span", { className: "answer" }, result.answer));
    body.append(make("span", { className: "score" }, notes.join(", ")));
  } else {
    body.append(make("span", { className: "declined" }, say("declined")));
  }
  if (!result.alternatives.length) return [body];
  const choices = result.alternatives.map((other) =>
    button({ onclick: outline(other) }, `${other.answer} (${percent(other.score)})`),
  );
  return [body, make("div", { className: "alternatives buttons" }, make("p", {}, say("alternatives")), ...choices)];
}

// Nodes stay until their text changes. New ones would lose the focus and the selection, and be read aloud again.
function fill(parent, nodes) {
  const draft = make("div", {}, ...nodes);
  if (draft.textContent !== parent.textContent) parent.replaceChildren(...draft.childNodes);
}

function renderHistory() {
  const list = find("#history");
  const turns = photo?.turns ?? [];
  for (const node of [...list.children]) if (!turns.some((turn) => turn.node === node)) node.remove();
  for (const turn of [...turns].reverse()) {
    if (!turn.node) list.prepend((turn.node = make("li", {})));
    fill(turn.node, turnParts(turn));
    turn.node.classList.toggle("unsure", isUnsure(turn.result));
    turn.node.classList.toggle("selected", photo.selected?.turn === turn);
    turn.node.querySelectorAll(".alternatives button").forEach((choice, index) => {
      choice.ariaPressed = String(photo.selected?.result === turn.result.alternatives[index]);
    });
  }
}

function lineNodes() {
  if (!photo.lines) return [make("p", { className: "waiting" }, say("reading"))];
  const pages = photo.lines.length;
  return photo.lines.flatMap((lines, index) => [
    pages > 1 ? make("h2", {}, say("page", { page: index + 1, pages })) : "",
    lines.length ? make("div", { lang: "vi" }, lines.join("\n")) : make("p", {}, say("nothingRead")),
  ]);
}

function renderWording() {
  find(".demo").lang = language;
  for (const node of element.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of element.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label);
  for (const node of element.querySelectorAll("nav button")) node.ariaPressed = String(node.lang === language);
  find("#about").textContent = say(kind);
  find("#question").placeholder = say("question");
  find("#read summary").textContent = say(kind === "objects" ? "objectsFound" : "textRead");
  find("#try").hidden = !examples.length;
  const exampleNode = (example) =>
    button({ onclick: () => openExample(example) }, make("img", { src: example.url, alt: "" }), say(example.name));
  find("#examples").replaceChildren(...examples.map(exampleNode));
}

function render() {
  const pages = photo?.previews[1]?.pages ?? 1;
  const { constituents = [] } = ifOnPage(photo?.selected?.turn.result);
  const unasked = (photo?.suggestions ?? []).filter((text) => !photo.turns.some((turn) => turn.question === text));
  const phraseNode = ({ text }, index) => make("span", { style: `background: ${colourOf(index)}55` }, text);

  fill(find("#message"), message ? faultNodes(message) : []);
  find("#empty").hidden = Boolean(photo);
  find("#remove").hidden = find("#read").hidden = !photo;
  find("#picture").replaceChildren(...(photo ? [pictureNode(), ...captionNodes()] : []));
  find("#pager").hidden = pages === 1;
  find("#page").textContent = say("page", { page: photo?.page, pages });
  find("#previous").disabled = photo?.page === 1;
  find("#next").disabled = photo?.page === pages;
  fill(find("#suggestions"), unasked.map((text) => button({ onclick: () => ask(text) }, text)));
  renderHistory();
  fill(find("#lines"), photo ? lineNodes() : []);
  find("#constituents").hidden = !constituents.length;
  find("#phrases").replaceChildren(...constituents.map(phraseNode));
}

// Wiring

function takeFile(event, files) {
  if (!files.length) return;
  event.preventDefault();
  openPhoto(files[0]);
}

for (const [opener, input] of [["#choose", "#file"], ["#camera", "#shot"]]) {
  find(opener).onclick = () => find(input).click();
  find(input).onchange = (event) => {
    takeFile(event, event.target.files);
    event.target.value = ""; // or choosing the same file again would do nothing
  };
}
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => takeFile(event, event.dataTransfer.files));
document.addEventListener("paste", (event) => {
  // Text that is copied from a word processor comes with a picture of itself.
  const isQuestion = event.target === find("#question") && event.clipboardData.getData("text");
  if (!isQuestion) takeFile(event, event.clipboardData.files);
});
find("#remove").onclick = removePhoto;
find("#previous").onclick = () => turnTo(photo, photo.page - 1);
find("#next").onclick = () => turnTo(photo, photo.page + 1);
find("#constituents").ontoggle = render;
find("form").onsubmit = (event) => {
  event.preventDefault();
  const box = find("#question");
  ask(box.value);
  if (!photo) return;
  box.value = "";
  if (matchMedia("(pointer: coarse)").matches) box.blur(); // a phone's keyboard would cover the answer
};
for (const node of element.querySelectorAll("nav button")) {
  node.onclick = () => {
    language = node.lang;
    renderWording();
    render();
  };
}
renderWording();
render();
