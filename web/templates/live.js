// Keeps the page up to date. Without it everything still works, by reloading.
"use strict";
const main = document.querySelector("main");
const offline = document.getElementById("offline");
const refusal = document.getElementById("refusal");
// Each block as the server sent it, before anything was typed or opened in it.
const sent = new WeakMap([...main.children].map((block) => [block, block.outerHTML]));
let following = new AbortController();
// The round clock follows the desk's time, not the phone's.
const serverAhead = 1000 * main.dataset.now - Date.now();

const parsed = (html) => new DOMParser().parseFromString(html, "text/html").body;
const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));
const LETTERS = { "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "ß": "ss", "ı": "i" };
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/./gu, (letter) => LETTERS[letter] ?? letter);

function replaceChanged(html) {
  const old = [...main.children];
  const blocks = [...parsed(html).children].map((fresh) => {
    const source = fresh.outerHTML;
    const same = old.findIndex((block) => sent.get(block) === source);
    sent.set(fresh, source);
    return same < 0 ? fresh : old.splice(same, 1)[0];
  });
  const scrolled = new Map(old.map((block) => [block.id, block.querySelector(".scroll")?.scrollLeft]));
  old.forEach((block) => block.remove());
  blocks.forEach((block, at) => {
    if (main.children[at] === block) return;
    main.insertBefore(block, main.children[at] ?? null);
    block.querySelector(".scroll")?.scrollTo(scrolled.get(block.id) ?? 0, 0);
  });
  decorate();
}

function narrowNames() {
  const words = fold(document.getElementById("find")?.value ?? "").split(/\s+/);
  for (const name of document.querySelectorAll(".names button")) {
    name.hidden = !words.every((word) => fold(name.textContent).includes(word));
  }
}

function showClock() {
  const clock = document.querySelector("time");
  if (!clock) return;
  const { ends, left } = clock.dataset;
  const seconds = Math.max(0, Math.ceil(left ?? ends - (Date.now() + serverAhead) / 1000));
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function decorate() {
  for (const cell of main.dataset.me ? document.querySelectorAll("td.elastic") : []) {
    if (cell.textContent === main.dataset.me) cell.parentElement.classList.add("me");
  }
  narrowNames();
  showClock();
}

// The server holds each question until the page has changed. A phone in a pocket asks nothing.
async function follow() {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  const startOver = () => {
    if (signal.aborted) return;
    offline.hidden = false;
    follow();
  };
  while (!document.hidden && !signal.aborted) {
    const address = new URL(location.href);
    // After a break, ask for an answer at once, to learn that the desk is back.
    address.searchParams.set("after", offline.hidden ? main.dataset.mark : "");
    // A Wi-Fi that drops leaves the question hanging, with no error.
    const watchdog = setTimeout(startOver, 35000);
    try {
      const answer = await fetch(address, { signal });
      if (!answer.ok) throw new Error(answer.statusText);
      if (answer.status === 200) {
        replaceChanged(await answer.text());
        main.dataset.mark = answer.headers.get("X-Mark");
      }
      offline.hidden = true;
    } catch {
      if (signal.aborted) return;
      offline.hidden = false;
      await pause(2 + 2 * Math.random());
    } finally {
      clearTimeout(watchdog);
    }
  }
}

// A form is sent in the background, so that a refusal leaves the form as it was filled in.
async function send(event) {
  if (!event.target.action.endsWith("/send")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  let why = "No contact with the desk, so nothing was sent. Try again.";
  try {
    const answer = await fetch("/send", { method: "POST", body });
    if (answer.ok) return location.assign("/");
    why = parsed(await answer.text()).querySelector("#why").textContent;
  } catch {}
  refusal.textContent = why;
  refusal.hidden = false;
}

document.addEventListener("submit", send);
document.addEventListener("input", narrowNames);
document.addEventListener("pointerdown", () => (refusal.hidden = true));
document.addEventListener("visibilitychange", follow);
setInterval(showClock, 500);
decorate();
follow();
