// Changes the page in place, keeping what is typed, what is opened, and where the reader is.
// Without the scripts everything still works, by reloading.
"use strict";
const main = document.querySelector("main");
// Each block as the server sent it, before anything was typed or opened in it.
const sources = new WeakMap([...main.children].map((block) => [block, block.outerHTML]));
// What has been typed or chosen and is not sent yet, by field.
const typed = new Map();
// The clocks follow the desk's time, not the phone's.
const serverAhead = 1000 * main.dataset.now - Date.now();

const parsed = (html) => new DOMParser().parseFromString(html, "text/html").body;
const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];
const keyOf = (field) => `${field.form.id} ${fieldsOf(field.form).indexOf(field)}`;
const holderOf = (field) => (field.type === "checkbox" ? "checked" : "value");

function noteTyping({ target }) {
  if (target.form) typed.set(keyOf(target), target[holderOf(target)]);
}

function restoreTyping() {
  for (const field of [...document.forms].flatMap(fieldsOf)) {
    const value = typed.get(keyOf(field));
    if (value !== undefined && field[holderOf(field)] !== value) field[holderOf(field)] = value;
  }
}

// The blocks in view, each with its distance from the top. At the top of the page, news may push the rest down.
function landmarks() {
  const blocks = scrollY > 0 ? [...main.children].filter((block) => !block.matches(".notices")) : [];
  const inView = blocks.filter((block) => block.getBoundingClientRect().bottom > 0);
  return inView.map((block) => ({ block, top: block.getBoundingClientRect().top }));
}

function returnTo(marks, scrolled) {
  scrollTo(scrollX, scrolled);
  for (const { block, top } of marks) {
    const now = block.isConnected ? block : block.id && document.getElementById(block.id);
    if (now) return scrollBy(0, now.getBoundingClientRect().top - top);
  }
}

function replaceChanged(html) {
  const [marks, scrolled, old] = [landmarks(), scrollY, [...main.children]];
  const opened = [...main.querySelectorAll("details[open]")].map((details) => details.id);
  const blocks = [...parsed(html).children].map((fresh) => {
    const source = fresh.outerHTML;
    const same = old.findIndex((block) => sources.get(block) === source);
    sources.set(fresh, source);
    return same < 0 ? fresh : old.splice(same, 1)[0];
  });
  const sideways = new Map(old.map((block) => [block.id, block.querySelector(".scroll")?.scrollLeft]));
  old.forEach((block) => block.remove());
  blocks.forEach((block, at) => {
    if (main.children[at] === block) return;
    main.insertBefore(block, main.children[at] ?? null);
    block.querySelector(".scroll")?.scrollTo(sideways.get(block.id) ?? 0, 0);
  });
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  restoreTyping();
  decorate();
  returnTo(marks, scrolled);
}

const LETTERS = { "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "ß": "ss", "ı": "i" };
// Without case, accents or punctuation: O’Brien is obrien.
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/./gu, (letter) => LETTERS[letter] ?? letter).replace(/[^\p{L}\p{N}\s]/gu, "");
// With the letters that are written as two made one: mueller is muller, and haakon is hakon.
const shorten = (text) => text.replace(/([aou])e/g, "$1").replace(/aa/g, "a");

function narrowNames() {
  const words = fold(document.getElementById("find")?.value ?? "").split(/\s+/);
  const names = [...document.querySelectorAll(".names button")];
  for (const name of names) {
    const spellings = fold(`${name.textContent} ${name.dataset.plain}`);
    name.hidden = !words.every((word) => spellings.includes(word) || shorten(spellings).includes(shorten(word)));
  }
  if (names.length) document.getElementById("nobody").hidden = names.some((name) => !name.hidden);
}

function showClocks() {
  const padded = (number) => String(number).padStart(2, "0");
  for (const clock of document.querySelectorAll("time")) {
    const { ends, left } = clock.dataset;
    const seconds = Math.max(0, Math.ceil(left ?? ends - (Date.now() + serverAhead) / 1000));
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    clock.textContent = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
    clock.parentElement.hidden = false;
  }
}

function markOwnLines() {
  const names = JSON.parse(main.dataset.me);
  for (const cell of document.querySelectorAll("td.elastic")) {
    if (names.includes(cell.textContent)) cell.parentElement.classList.add("me");
  }
  for (const line of document.querySelectorAll("svg text")) {
    if (names.includes(line.firstChild?.textContent.trim())) line.classList.add("me");
  }
}

function decorate() {
  markOwnLines();
  narrowNames();
  showClocks();
}

document.addEventListener("input", noteTyping);
document.addEventListener("input", narrowNames);
setInterval(showClocks, 500);
decorate();
