// Forms that change something. The answer names the next page, or says beside the form what was wrong.
"use strict";

const STOPPED = "The explorer does not answer, so that was not saved. Is it still running?";
const MOST_NAMED = 20;

async function post(address, body, signal) {
  const response = await fetch(address, { method: "POST", body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error(STOPPED);
  });
  const answer = await response.json().catch(() => ({ problem: `That was refused (${response.statusText}).` }));
  if (answer.problem) throw new Error(answer.problem);
  return answer;
}

// The form's question, above the names of what is ticked in it.
function confirmed(form) {
  const names = [...form.querySelectorAll("[data-named]:checked")].map((box) => box.dataset.named);
  const more = names.length > MOST_NAMED ? [`and ${names.length - MOST_NAMED} more`] : [];
  return confirm([form.dataset.confirm, "", ...names.slice(0, MOST_NAMED), ...more].join("\n").trim());
}

// It captures, as other forms become addresses.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  event.stopPropagation();
  if (form.ariaBusy || (form.dataset.confirm && !confirmed(form))) return;
  form.ariaBusy = "true";
  const beside = document.getElementById(`${form.id}-said`) ?? [...form.querySelectorAll(".error")].pop();
  const say = (text, isGood) => {
    if (!beside) return alert(text);
    beside.textContent = text;
    beside.classList.toggle("is-good", isGood);
  };
  try {
    const { next, said, notice } = await post(form.getAttribute("action"), new FormData(form, event.submitter));
    if (notice) alert(notice);
    if (said) say(said, true);
    else if (next) location.assign(next);
    else location.reload();
  } catch (error) {
    say(error.message, false);
  }
  form.ariaBusy = null;
}, true);

document.addEventListener("change", (event) => {
  if (event.target.form?.getAttribute("method") !== "post") return;
  event.stopPropagation();
  event.target.form.dispatchEvent(new CustomEvent("edited", { detail: event.target }));
}, true);
