// Codes lines by keyboard. A code shows, and the cursor moves on, only once the code is in its file.
"use strict";

const sheet = () => document.querySelector("ol.coded");
const currentLine = () => sheet().querySelector("li[aria-current]");
// Keys act in the order that they were pressed.
let turn = Promise.resolve();
let setbacks = 0;

function inTurn(act) {
  const setbacksThen = setbacks;
  // After one that failed, those that were typed ahead would land on the wrong lines.
  turn = turn.then(() => setbacks === setbacksThen && act()).catch((error) => {
    setbacks += 1;
    document.getElementById("unsaved").textContent = error.message;
  });
}

function moveTo(line) {
  if (!line) return;
  currentLine()?.removeAttribute("aria-current");
  line.setAttribute("aria-current", "true");
  line.focus({ preventScroll: true });
  line.scrollIntoView({ block: "nearest" });
}

function showTally() {
  const lines = [...sheet().children];
  document.getElementById("tally").textContent = `${lines.filter((line) => line.dataset.code).length} of ${lines.length} saved`;
}

function showCodes({ ref: refs, code: codes }) {
  const lines = [...sheet().children];
  if (refs.length !== lines.length || lines.some((line, place) => line.dataset.ref !== refs[place])) {
    throw new Error("The sheet's lines were changed elsewhere. Reload the page.");
  }
  lines.forEach((line, place) => {
    if (line.dataset.code !== codes[place]) line.querySelector(".verdict bdi").textContent = line.dataset.code = codes[place];
  });
  showTally();
}

async function give(code) {
  const line = currentLine();
  const change = { line: [...sheet().children].indexOf(line), ref: line.dataset.ref, was: line.dataset.code, code };
  const answer = await post(sheet().dataset.address, new URLSearchParams(change));
  showCodes(answer);
  if (!answer.is_saved) throw new Error("This line was changed in another tab, and that was kept. To overrule it, press the key again.");
  document.getElementById("unsaved").textContent = "";
  moveTo((code && line.nextElementSibling) || line);
}

async function toggleExcerpt(line) {
  const shown = line.querySelector("div.excerpt");
  if (shown || !line.dataset.excerpt) return shown?.remove();
  line.append((await fetchPage(line.dataset.excerpt)).querySelector("div.excerpt") ?? "");
}

const down = () => moveTo(currentLine().nextElementSibling);
const up = () => moveTo(currentLine().previousElementSibling);
const moves = { ArrowDown: down, j: down, ArrowUp: up, k: up, Backspace: () => give(""), Delete: () => give("") };

document.addEventListener("keydown", (event) => {
  if (!sheet() || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const button = all(".keys button").find((one) => one.dataset.key === event.key.toLowerCase());
  const opens = event.key === "Enter" && event.target.matches("ol.coded > li");
  const act = button ? () => give(button.dataset.code) : opens ? () => toggleExcerpt(currentLine()) : moves[event.key];
  if (!act) return;
  event.preventDefault();
  // A key that is held down must not code lines that nobody has read.
  if (!(button && event.repeat)) inTurn(act);
});

document.addEventListener("click", ({ target }) => {
  const [button, line] = [target.closest(".keys button"), target.closest("ol.coded > li")];
  if (button) inTurn(() => give(button.dataset.code));
  else if (line && !target.closest(".excerpt") && getSelection().isCollapsed) {
    inTurn(() => (line === currentLine() ? toggleExcerpt(line) : moveTo(line)));
  }
});

// Another tab may have coded meanwhile.
addEventListener("focus", () => sheet() && inTurn(async () => showCodes(await (await ask(sheet().dataset.address)).json())));

function begin() {
  if (!sheet() || currentLine()) return;
  moveTo(sheet().querySelector("li[data-code='']") ?? sheet().firstElementChild);
  showTally();
}

// The lines may come after the page.
new MutationObserver(begin).observe(document.getElementById("results"), { childList: true });
begin();
