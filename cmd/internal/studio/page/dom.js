export const $ = selector => document.querySelector(selector);

// element makes a node. Strings among its children stay text.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// radio makes a labelled radio button.
export function radio(name, value, onchange, ...content) {
  return element("label", {}, element("input", { type: "radio", name, value, onchange }), ...content);
}

export function check(group, value) {
  for (const input of group.querySelectorAll("[type=radio]")) input.checked = input.value === value;
}

// fill sets a field's text, but never under the fingers of one who is typing it.
export function fill(field, text, origin) {
  if (origin !== field && field.value !== text) field.value = text;
}

// whenTyped acts on a field once the typing pauses, or the field is left.
export function whenTyped(field, act) {
  let timer;
  const now = () => {
    if (timer) act(field.value);
    timer = clearTimeout(timer);
  };
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(now, 200);
  });
  field.addEventListener("change", now);
  addEventListener("pagehide", now);
}

export function download(href, name) {
  element("a", { href, download: name }).click();
}

export const isTyping = target => target.matches("textarea, [type=text], [type=search]");
export const clamp = (n, least, most) => Math.min(Math.max(n, least), most);
export const count = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;
export const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const zoomKeys = { "+": 1, "=": 1, "-": -1 };
