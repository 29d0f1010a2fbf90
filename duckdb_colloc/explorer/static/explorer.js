// Every view is a plain page and a plain form. This adds progress, tidy addresses and a few conveniences.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

async function fetchPage(address) {
  const response = await fetch(address);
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

function submit(form, focusedId) {
  sessionStorage.setItem("resume", JSON.stringify({ focusedId, top: form.id === "view" ? scrollY : 0 }));
  document.body.classList.add("is-leaving");
  location.assign(addressOf(form));
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const focused = document.activeElement;
  submit(event.target, focused.closest(".popover")?.querySelector("summary").id ?? focused.id);
});

document.addEventListener("change", ({ target }) => {
  // Text waits for Enter, and a sheet for its button.
  if (target.closest(".sheet") || !target.matches("select, [type=radio], [type=checkbox]")) return;
  submit(target.form, target.id);
});

addEventListener("pageshow", (event) => {
  document.body.classList.remove("is-leaving");
  if (event.persisted) all("form").forEach((form) => form.reset());
  const resume = JSON.parse(sessionStorage.getItem("resume"));
  sessionStorage.removeItem("resume");
  if (!resume) return;
  const focused = document.getElementById(resume.focusedId);
  focused?.focus({ preventScroll: true });
  if (focused?.type === "text") focused.setSelectionRange(focused.value.length, focused.value.length);
  scrollTo(0, resume.top);
});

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
  async "[data-copies]"(button) {
    await navigator.clipboard.writeText(button.nextElementSibling.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  },
  async "[data-cancels]"() {
    await fetch(`/jobs/cancel?${pendingJobs()}`, { method: "POST" });
    stopWaiting("Cancelled.");
  },
  async "a.line"(line) {
    const wasOpen = line.getAttribute("aria-expanded") === "true";
    line.setAttribute("aria-expanded", !wasOpen);
    if (line.nextElementSibling) return;
    const excerpt = (await fetchPage(line.href)).querySelector("div.excerpt");
    if (!excerpt) location.assign(line.href);
    else if (!line.nextElementSibling) line.after(excerpt);
  },
};

document.addEventListener("click", (event) => {
  for (const open of all(".popover[open]")) open.open = open.contains(event.target);
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  for (const [selector, act] of Object.entries(actions)) {
    const element = event.target.closest(selector);
    if (!element) continue;
    event.preventDefault();
    act(element);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    for (const open of all(".popover[open]")) {
      open.open = false;
      open.querySelector("summary").focus();
    }
  } else if (event.key === "/" && !event.target.matches("input:not([type=radio], [type=checkbox])")) {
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
}

async function follow() {
  while (pendingPanels().length) {
    const states = await (await fetch(`/jobs?${pendingJobs()}`)).json();
    if (Object.values(states).some((state) => state.cancelled)) return stopWaiting("Cancelled.");
    const waiting = pendingPanels().map((panel) => [panel, jobsOf(panel).map((id) => states[id])]);
    if (waiting.some(([, own]) => own.every((state) => state.done))) await showResults();
    else for (const [panel, own] of waiting) showProgress(panel, own, Math.round(performance.now() / 1000));
  }
}

follow().catch(() => stopWaiting("The explorer does not answer. Is it still running?"));
