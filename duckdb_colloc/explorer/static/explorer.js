// Every view is a plain page and a plain form. This adds progress, tidy addresses and a few conveniences.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Every request goes through this, so that none fails in silence.
async function ask(address, options) {
  const notice = document.querySelector(".stopped");
  const response = await fetch(address, options).catch((error) => {
    notice.hidden = false;
    throw error;
  });
  notice.hidden = true;
  return response;
}

async function fetchPage(address) {
  const response = await ask(address);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Forms

function addressOf(form) {
  const parameters = new URLSearchParams();
  for (const control of form.elements) {
    if (!control.name || (["checkbox", "radio"].includes(control.type) && !control.checked)) continue;
    const usual = control.dataset.default;
    if (usual !== undefined) parameters.delete(control.name);
    const isBlank = control.value === "" && control.tagName !== "SELECT";
    if (!isBlank && control.value !== usual) parameters.append(control.name, control.value);
  }
  return form.getAttribute("action") + (parameters.size ? `?${parameters}` : "");
}

// `onward` is the id of a link to follow, once the page shows what the form held.
function submit(form, focusedId, onward) {
  sessionStorage.setItem("resume", JSON.stringify({ focusedId, onward, top: form.id === "view" ? scrollY : 0 }));
  document.body.classList.add("is-leaving");
  location.assign(addressOf(form));
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const focused = document.activeElement;
  submit(event.target, focused.closest(".popover")?.querySelector("summary").id ?? focused.id);
});

document.addEventListener("change", ({ target }) => {
  // Text waits until it is left, and a sheet for its button.
  if (target.closest(".sheet") || !target.name || !target.matches("select, [type=radio], [type=checkbox]")) return;
  // So does a closed list, in which each key moves to another choice.
  if (target === steppedList) return;
  submit(target.form, target.id);
});

const view = () => document.getElementById("view");
const boxes = () => all("#view .field > :is(input, select)[name]").filter((box) => !box.closest(".sheet"));
const valueShown = (box) => box.defaultValue ?? (box.querySelector("[selected]") ?? box.options[0])?.value;
const isEdited = () => boxes().some((box) => box.value !== valueShown(box));
let isPointing = false;
let steppedList = null;
let onward = null;

document.addEventListener("input", () => document.body.classList.toggle("is-edited", isEdited()));
document.addEventListener("pointerdown", () => (isPointing = true));
document.addEventListener("keydown", (event) => {
  isPointing = false;
  if (!event.target.matches("select") || !boxes().includes(event.target)) return;
  if (event.key === "Enter" && isEdited()) {
    event.preventDefault();
    submit(view(), event.target.id);
  }
  // These open the list, and what is picked there applies at once.
  steppedList = event.altKey || ["Enter", " ", "F4"].includes(event.key) ? null : event.target;
});
for (const ending of ["keyup", "focusout"]) document.addEventListener(ending, () => (steppedList = null));

// A click is left to finish, as it may be on a link. So is a move to the next box.
document.addEventListener("focusout", ({ target, relatedTarget: next }) => {
  if (isPointing || !document.hasFocus() || !boxes().includes(target) || (boxes().includes(next) && next.matches("input"))) return;
  if (isEdited() && !document.body.classList.contains("is-leaving")) submit(view(), next?.id);
});

// The links of the results were made for what the form held before.
document.addEventListener("click", (event) => {
  const isOwnAction = event.target.closest(".top, #view :is(.field, .examples, button, .reset)");
  if (isOwnAction || !isEdited()) return;
  event.preventDefault();
  event.stopPropagation();
  submit(view(), null, event.target.closest("a")?.id);
}, true);

function goOnward() {
  const link = onward && document.getElementById(onward);
  if (!link) return;
  onward = null;
  link.click();
}

// What was ticked or typed in a sheet, and not applied, must not go along with the next change.
function closeSheet(popover) {
  popover.open = false;
  for (const input of all("input", popover)) {
    input.checked = input.defaultChecked;
    if (input.type === "text") input.value = input.defaultValue;
  }
  for (const option of all("option", popover)) option.selected = option.defaultSelected;
}

document.addEventListener("toggle", ({ target }) => target.matches(".popover:not([open])") && closeSheet(target), true);

// The menu leads back to where each section was left, in the present scope.
function rememberSections() {
  const menu = document.querySelector(".top nav");
  for (const link of menu ? all("a", menu) : []) {
    const key = `${menu.dataset.corpus} ${link.textContent}`;
    if (link.dataset.resumption) sessionStorage.setItem(key, link.dataset.resumption);
    const left = sessionStorage.getItem(key);
    if (!left) continue;
    const address = new URL(left, location.href);
    for (const pair of new URLSearchParams((link.dataset.scope ??= link.search))) address.searchParams.append(...pair);
    link.href = address;
  }
}

addEventListener("pageshow", (event) => {
  document.body.classList.remove("is-leaving", "is-edited");
  if (event.persisted) all("form").forEach((form) => form.reset());
  rememberSections();
  const resume = JSON.parse(sessionStorage.getItem("resume"));
  sessionStorage.removeItem("resume");
  if (!resume) return;
  const focused = resume.focusedId && document.getElementById(resume.focusedId);
  if (focused) focused.focus({ preventScroll: true });
  if (focused?.type === "text") focused.setSelectionRange(focused.value.length, focused.value.length);
  scrollTo(0, resume.top);
  onward = resume.onward;
  setTimeout(goOnward);
});

// Copying

async function copy(button, text) {
  await navigator.clipboard.writeText(text);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function selectedLines() {
  const selection = getSelection();
  return selection.isCollapsed ? [] : all("a.line").filter((line) => selection.containsNode(line, true));
}

// A line, or as much of it as is in a range.
function quotation(line, range) {
  const part = new Range();
  part.selectNodeContents(line.querySelector(".words"));
  if (range && part.isPointInRange(range.startContainer, range.startOffset)) part.setStart(range.startContainer, range.startOffset);
  if (range && part.isPointInRange(range.endContainer, range.endOffset)) part.setEnd(range.endContainer, range.endOffset);
  const text = part.toString().replace(/\s+/g, " ").trim();
  return text && `${text} ${line.dataset.citation}`;
}

// A browser would put each column of a line on a row of its own. A single word is copied bare, to be searched for.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  const lines = selection.isCollapsed ? all("a.line:focus") : selectedLines();
  if (!lines.length || /^\S+$/.test(selection.toString().trim())) return;
  const range = selection.isCollapsed ? null : selection.getRangeAt(0);
  event.clipboardData.setData("text/plain", lines.map((line) => quotation(line, range)).filter(Boolean).join("\n"));
  event.preventDefault();
});

// Building a query

const asRegex = (text) => text.replace(/[\\"[\](){}.*+?|^$]/g, "\\$&");
const WILDCARDS = { "*": ".*", "?": ".", "|": "|" };
const asWords = (text) => (/^[?|]+$/.test(text) ? asRegex(text) : text.replace(/./gsu, (sign) => WILDCARDS[sign] ?? asRegex(sign)));

function testOf({ dataset, value, type }) {
  if (type !== "text") return `${dataset.attribute}="${asRegex(value)}"`;
  const lemma = value.trim().match(/^\{(.+)\}$/)?.[1];
  return `${lemma ? "lemma" : dataset.attribute}="${asWords(lemma ?? value.trim())}"%c`;
}

async function addToken(button) {
  const builder = button.closest(".builder");
  const [query, slot, times] = ["field-q", "build-slot", "build-times"].map((id) => document.getElementById(id));
  const tests = all("[data-attribute]", builder).filter((control) => control.value.trim()).map(testOf);
  // The two languages do not mix, so a simple query is put into CQL first.
  const asked = new URLSearchParams({ q: query.value.trim(), corpus: new URLSearchParams(location.search).get("corpus") ?? "" });
  const { query: before, problem } = await (await ask(`/cql?${asked}`)).json();
  document.getElementById("field-q-error").textContent = problem ?? "";
  if (problem) return;
  query.value = `${before} ${slot.checked ? "@" : ""}[${tests.join(" & ")}]${times.value}`.trim();
  for (const control of all("[data-attribute], #build-times", builder)) control.value = "";
  slot.checked = false;
  query.dispatchEvent(new Event("input", { bubbles: true }));
}

// Clicks and keys

const actions = {
  "[data-clears]"(button) {
    for (const input of all("input", button.closest(".sheet"))) input.name = "";
    submit(button.form, button.closest(".popover").querySelector("summary").id);
  },
  "button[aria-controls]"(button) {
    const shown = document.getElementById(button.getAttribute("aria-controls"));
    shown.hidden = !shown.hidden;
    button.setAttribute("aria-expanded", !shown.hidden);
  },
  "[data-copies]": (button) => copy(button, button.nextElementSibling.textContent),
  "[data-builds]": addToken,
  "[data-cites]": (button) => copy(button, quotation(button.parentElement.querySelector(".line"))),
  "[data-quotes]": (button) => copy(button, `${button.closest(".excerpt").querySelector(".text").textContent.trim()} ${button.dataset.citation}`),
  async "[data-cancels]"() {
    await ask(`/jobs/cancel?${pendingJobs()}`, { method: "POST" });
    stopWaiting("Cancelled.");
  },
  async "a.line"(line) {
    // The click that ends a selection.
    if (selectedLines().includes(line)) return;
    const wasOpen = line.getAttribute("aria-expanded") === "true";
    if (!line.nextElementSibling) {
      const excerpt = (await fetchPage(line.href)).querySelector("div.excerpt");
      if (!excerpt) return location.assign(line.href);
      if (!line.nextElementSibling) line.after(excerpt);
    }
    line.setAttribute("aria-expanded", !wasOpen);
  },
};

document.addEventListener("click", (event) => {
  // Enter in a sheet clicks the form's first button, and must apply what was typed there.
  if (event.target.matches("button.unseen")) return;
  for (const open of all(".popover[open]")) if (!open.contains(event.target)) closeSheet(open);
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  for (const [selector, act] of Object.entries(actions)) {
    const element = event.target.closest(selector);
    if (!element) continue;
    event.preventDefault();
    Promise.resolve(act(element)).catch(console.error);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".builder input")) {
    event.preventDefault();
    addToken(event.target).catch(console.error);
  } else if (event.key === "Escape") {
    for (const open of all(".popover[open]")) {
      closeSheet(open);
      open.querySelector("summary").focus();
    }
  } else if (event.key === "/" && !event.target.matches("textarea, input:not([type=radio], [type=checkbox])")) {
    event.preventDefault();
    document.querySelector("#quick, #field-q")?.select();
  }
});

// Slow work

const pendingPanels = () => all(".panel[aria-busy=true]");
const jobsOf = (panel) => panel.dataset.jobs.split(" ");
const pendingJobs = () => new URLSearchParams(pendingPanels().flatMap(jobsOf).map((id) => ["id", id]));

function stopWaiting(reason) {
  for (const panel of pendingPanels()) {
    const hadFocus = panel.contains(document.activeElement);
    panel.setAttribute("aria-busy", "false");
    panel.querySelector(".working p").textContent = reason;
    if (hadFocus) panel.querySelector(".again").focus();
  }
}

function showProgress(panel, states, seconds) {
  const percent = states.find((state) => !state.done).label.match(/(\d+)%/)?.[1];
  const bar = panel.querySelector("progress");
  if (percent) bar.value = percent;
  else bar.removeAttribute("value");
  panel.querySelector(".working .quiet").textContent = `${percent ? `${percent}% of this step, ` : ""}${seconds} s`;
}

async function showResults() {
  const fresh = await fetchPage(location.href);
  // The panels that are shown were counted before the corpus changed.
  if (fresh.body.dataset.edition !== document.body.dataset.edition) return new Promise(() => location.reload());
  for (const stale of [...pendingPanels(), ...all(".field > .error")]) {
    const replacement = fresh.getElementById(stale.id);
    if (replacement) stale.replaceWith(replacement);
    else location.reload();
  }
  goOnward();
}

async function follow() {
  while (pendingPanels().length) {
    const states = await (await ask(`/jobs?${pendingJobs()}`)).json();
    if (Object.values(states).some((state) => state.cancelled)) return stopWaiting("Cancelled.");
    const waiting = pendingPanels().map((panel) => [panel, jobsOf(panel).map((id) => states[id])]);
    if (waiting.some(([, own]) => own.every((state) => state.done))) await showResults();
    else for (const [panel, own] of waiting) showProgress(panel, own, Math.round(performance.now() / 1000));
  }
}

follow().catch(() => stopWaiting("The explorer does not answer. Is it still running?"));
