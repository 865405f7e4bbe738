"use strict";
const MOST_SHOWN = 50;
const WORDS_BEFORE = 10;
const WORDS_AFTER = 20;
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

// Return a paragraph with the words around the first match of each term, in which the matching words are marked.
function excerpt(text, terms) {
  const words = [...text.matchAll(WORD)];
  const folded = words.map(word => fold(word[0]));
  const firstMatches = terms.map(term => folded.findIndex(word => word.includes(term))).filter(rank => rank >= 0);
  const centres = firstMatches.length ? firstMatches : [0];
  const isShown = rank => centres.some(centre => centre - WORDS_BEFORE <= rank && rank <= centre + WORDS_AFTER);
  const paragraph = document.createElement("p");
  paragraph.append(isShown(0) ? text.slice(0, words[0]?.index) : "… ");
  words.forEach((word, rank) => {
    if (!isShown(rank)) return;
    const isMatch = terms.some(term => folded[rank].includes(term));
    const isCut = rank + 1 < words.length && !isShown(rank + 1);
    const after = isCut ? " … " : text.slice(word.index + word[0].length, words[rank + 1]?.index);
    paragraph.append(isMatch ? marked(word[0]) : word[0], after);
  });
  return paragraph;
}

function marked(word) {
  const mark = document.createElement("mark");
  mark.textContent = word;
  return mark;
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
