// The reader's switches. They are no part of an address to share, so the tab remembers them.

const isOn = (button) => button.ariaPressed === "true";

// addSwitch makes a button flip a setting, which follows a media query until the button is pressed.
function addSwitch(button, query, apply) {
  const key = "lifegif-" + button.id;
  let on = matchMedia(query).matches;
  try { on = JSON.parse(sessionStorage.getItem(key)) ?? on; } catch { /* storage is turned off */ }
  apply(on);
  button.onclick = () => {
    apply(on = !on);
    for (const item of list.children) setListPicture(item);
    try { sessionStorage.setItem(key, on); } catch { /* likewise */ }
  };
}

addSwitch($("pause"), "(prefers-reduced-motion: reduce)", (on) => $("pause").ariaPressed = on);
addSwitch($("compact"), "(max-width: 760px)", (on) => $("compact").ariaPressed = list.classList.toggle("compact", on));
addSwitch($("theme"), "(prefers-color-scheme: dark)", (dark) => {
  // While the choice is the system's, the page goes on following the system.
  const asSystem = dark === matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = asSystem ? "" : dark ? "dark" : "light";
});
