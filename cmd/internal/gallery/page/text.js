// Small helpers for text and elements.

const $ = (id) => document.getElementById(id);
const number = new Intl.NumberFormat("en").format;
const plural = (n, thing) => `${number(n)} ${thing}${n == 1 ? "" : "s"}`;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// A web address holds brackets only in pairs, and does not end with a sentence's punctuation.
const LINK = /\b((?:https?:\/\/|www\.)(?:[^\s<>"“”()[\]]|\([^\s<>"()]*\)|\[[^\s<>"[\]]*\])+(?<![.,;:!?'’…]))/i;

// linked returns text as nodes, with its web addresses as links.
function linked(text) {
  return text.split(LINK).map((part, i) => {
    if (i % 2 === 0) return part;
    return Object.assign(element("a", part), { href: part.replace(/^www/i, "https://www"), rel: "nofollow noreferrer" });
  });
}

const withoutLinks = (text) => text.split(LINK).filter((_, i) => i % 2 === 0).join(" ");
