"use strict";
const MOST_SHOWN = 50;
const CHARACTERS_BEFORE = 60;
const EXCERPT_LENGTH = 260;
const PLAIN_LETTERS = {"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ł": "l", "ß": "ss", "ς": "σ"};
const WORD = /[\p{L}\p{N}\p{M}]+/gu;

// Return the text without case or accents.
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return bare.replace(/[œæøđłßς]/g, letter => PLAIN_LETTERS[letter]);
}

const box = document.getElementById("query");
const tally = document.getElementById("tally");
const results = document.getElementById("results");
const index = JSON.parse(document.getElementById("index").textContent).map(
  ([address, title, text]) => ({address, title, text, folded: fold(`${title} ${text}`)})
);

// Return a paragraph with the part of the text around the first match, in which the matching words are marked.
function excerpt(text, terms) {
  const words = [...text.matchAll(WORD)];
  const matches = words.filter(word => terms.some(term => fold(word[0]).includes(term)));
  const earliest = matches.length ? matches[0].index - CHARACTERS_BEFORE : 0;
  let done = earliest > 0 ? words.find(word => word.index >= earliest).index : 0;
  const end = done + EXCERPT_LENGTH;
  const paragraph = document.createElement("p");
  paragraph.append(done ? "… " : "");
  for (const word of matches.filter(match => match.index < end)) {
    const mark = document.createElement("mark");
    mark.textContent = word[0];
    paragraph.append(text.slice(done, word.index), mark);
    done = word.index + word[0].length;
  }
  paragraph.append(text.slice(done, end), end < text.length ? "…" : "");
  return paragraph;
}

function result(entry, terms) {
  const link = document.createElement("a");
  link.href = entry.address;
  link.textContent = entry.title;
  const item = document.createElement("li");
  item.append(link, excerpt(entry.text, terms));
  return item;
}

function search() {
  const query = fold(box.value).trim();
  const terms = query.match(WORD) || [query];
  const found = query ? index.filter(entry => terms.every(term => entry.folded.includes(term))) : [];
  results.replaceChildren(...found.slice(0, MOST_SHOWN).map(entry => result(entry, terms)));
  const wording = found.length > MOST_SHOWN ? tally.dataset.many : tally.dataset.found;
  tally.textContent = query ? wording.replace("{count}", found.length).replace("{shown}", MOST_SHOWN) : "";
}

document.getElementById("finder").hidden = false;
box.addEventListener("input", search);
// The browser puts the query back when the reader returns from a result.
window.addEventListener("pageshow", search);
box.focus();
