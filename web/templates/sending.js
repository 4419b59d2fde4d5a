// Sends forms in the background, one at a time and in order, so that the page stays as it is.
// A sending is repeated until the desk answers. Its token lets the server tell that it has it already.
const sendingNote = document.getElementById("sending");
const refusal = document.getElementById("refusal");
// The outbox outlasts a reload, and a change of tab.
const outbox = JSON.parse(sessionStorage.outbox ?? "[]");
let attempt = null;

function say(note, text) {
  note.textContent = text;
  note.hidden = !text;
}

const hasArrived = ({ token }) => Boolean(document.querySelector(`[data-tokens~="${token}"]`));

// Gives the reason if the desk refuses the sending, an empty text if it has it, and null if there is no answer.
async function answerTo(sending) {
  attempt = new AbortController();
  const timeout = setTimeout(() => attempt.abort(), 4000);
  try {
    const headers = { "Content-Type": "application/x-www-form-urlencoded" };
    const answer = await fetch("/send", { method: "POST", body: sending.body, headers, redirect: "manual", signal: attempt.signal });
    return answer.type === "opaqueredirect" ? "" : parsed(await answer.text()).querySelector("#why").textContent;
  } catch {
    return hasArrived(sending) ? "" : null;
  } finally {
    clearTimeout(timeout);
  }
}

// Forgets what was typed for a sending, except what has been changed since.
function clearForm({ form, values }) {
  for (const [key, value] of values) if (typed.get(key) === value) typed.delete(key);
  document.getElementById(form)?.reset();
  if (!form.startsWith("result")) document.getElementById(form)?.closest("details")?.removeAttribute("open");
  restoreTyping();
}

async function emptyOutbox() {
  let note = sendingNote.dataset.sending;
  while (outbox.length) {
    say(sendingNote, note);
    const why = await answerTo(outbox[0]);
    if (why === null) {
      say(sendingNote, (note = sendingNote.dataset.unanswered));
      follow(true);
      await pause(1 + Math.random());
      continue;
    }
    const sending = outbox.shift();
    sessionStorage.outbox = JSON.stringify(outbox);
    if (why) say(refusal, why);
    else clearForm(sending);
    note = why ? "" : sendingNote.dataset.sent;
  }
  attempt = null;
  say(sendingNote, note);
  follow(true);
  await pause(2);
  if (!attempt) say(sendingNote, "");
}

function send(event) {
  const form = event.target;
  if (!form.action.endsWith("/send")) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(form));
  if (event.submitter?.name) fields.set(event.submitter.name, event.submitter.value);
  // Letters outside ASCII go as they are, since escapes would make a long complaint too large.
  const request = fields.toString().replace(/(%[89A-F][0-9A-F])+/g, decodeURIComponent);
  if (outbox.at(-1)?.request === request) return;
  const token = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  const values = fieldsOf(form).map((field) => [keyOf(field), field[holderOf(field)]]);
  outbox.push({ request, token, body: `${request}&token=${token}`, form: form.id, values });
  sessionStorage.outbox = JSON.stringify(outbox);
  say(refusal, "");
  if (!attempt) emptyOutbox();
}

document.addEventListener("submit", send);
document.addEventListener("news", () => outbox.length && hasArrived(outbox[0]) && attempt?.abort());
refusal.addEventListener("click", () => say(refusal, ""));
document.addEventListener("input", () => say(refusal, ""));
if (outbox.length) emptyOutbox();
