// Sends dropped files, keeps their plan up to date, and follows a build.
"use strict";

const FILES_AT_ONCE = 200;
const BYTES_AT_ONCE = 30e6;
const zone = document.querySelector(".drop");

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const [reader, found] = [entry.createReader(), []];
  // A folder gives its entries a hundred at a time.
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    found.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
  return found;
}

function* batchesOf(files) {
  let [batch, count, bytes] = [new FormData(), 0, 0];
  for (const [name, file] of files) {
    if (count && (count === FILES_AT_ONCE || bytes + file.size > BYTES_AT_ONCE)) {
      yield [batch, bytes];
      [batch, count, bytes] = [new FormData(), 0, 0];
    }
    batch.append("name", name);
    batch.append("file", file, "file");
    [count, bytes] = [count + 1, bytes + file.size];
  }
  yield [batch, bytes];
}

async function send(finding) {
  const [sending, problem, stop] = [zone.querySelector(".sending"), zone.querySelector(".error"), new AbortController()];
  if (!sending.hidden) return;
  const bar = sending.querySelector("progress");
  let upload = zone.dataset.upload;
  sending.querySelector("button").onclick = () => stop.abort(new Error("Cancelled."));
  [sending.hidden, problem.textContent, bar.value] = [false, "", 0];
  try {
    const files = await finding;
    const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
    if (!files.length) throw new Error("There is no file in that.");
    if (files.length > zone.dataset.mostFiles || bytes > zone.dataset.mostBytes) throw new Error(zone.dataset.tooMuch);
    upload ||= (await post(zone.dataset.begin)).next;
    bar.max = bytes || 1;
    for (const [batch, size] of batchesOf(files)) {
      await post(`${upload}/files`, batch, stop.signal);
      bar.value += size;
    }
    if (zone.dataset.upload) location.reload();
    else location.assign(upload);
  } catch (error) {
    problem.textContent = error.message;
    if (zone.dataset.upload) await showPlan();
    else if (upload) await post(`${upload}/discard`);
  } finally {
    sending.hidden = true;
  }
}

// Anywhere on the page, as a browser would open a file that misses the mark.
for (const type of zone ? ["dragover", "dragleave", "drop"] : []) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    zone.classList.toggle("is-under", type === "dragover");
    if (type !== "drop") return;
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    send(Promise.all(entries.map(filesUnder)).then((found) => found.flat()));
  });
}

zone?.addEventListener("change", ({ target }) => {
  send([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  target.value = "";
});

// The plan

const build = document.getElementById("build");

async function showPlan() {
  const address = location.href;
  const fresh = await fetchPage(address);
  if (address !== location.href) return;
  const [focused, tops] = [document.activeElement.id, all("#plan .long").map((list) => list.scrollTop)];
  const confirmed = document.querySelector("[name=confirmed]:checked")?.value;
  for (const stale of all("#plan, #replacing, #field-translations, #build .field > .error")) {
    const replacement = fresh.getElementById(stale.id);
    if (replacement && replacement.outerHTML !== stale.outerHTML) stale.replaceWith(replacement);
  }
  for (const box of all("[name=confirmed]")) box.checked = box.value === confirmed;
  all("#plan .long").forEach((list, place) => (list.scrollTop = tops[place] ?? 0));
  if (document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
  if (document.querySelector("[data-unfinished]")) await showPlan();
}

if (document.querySelector("[data-unfinished]")) showPlan();

build?.addEventListener("edited", ({ detail: control }) => {
  if (["replace", "confirmed"].includes(control.name)) return;
  history.replaceState(null, "", addressOf(build).replace(/(?<=[?&])(replace|confirmed)=[\w-]+&?/g, ""));
  // It was agreed to for another name, or other files.
  for (const box of all("[name=replace]")) box.checked = box.defaultChecked;
  showPlan();
});

// After Back, the files or the corpus may no longer be as the page had them.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.querySelector("[data-ticks-all]")?.addEventListener("click", ({ target }) => {
  for (const box of all("[name=document]")) box.checked = target.checked;
});

// A build

async function followChange(form) {
  for (let state; !(state = await (await ask(form.dataset.follows)).json()).done; ) {
    form.querySelector("p").textContent = state.label;
  }
  location.reload();
}

all("[data-follows]").forEach((form) => followChange(form).catch(console.error));
