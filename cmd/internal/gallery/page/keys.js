// The keyboard.

controls.onsubmit = (event) => {
  event.preventDefault();
  focusCard(0);
};

onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key], down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (view.open && across) {
    turn(across);
  } else if (!view.open && event.key === "/" && event.target !== $("search")) {
    $("search").focus();
    $("search").select();
  } else if ((across || down) && list.contains(event.target)) {
    focusCard(matches.indexOf(cardAt(event.target)) + (across ?? down * columns()));
  } else {
    return;
  }
  event.preventDefault();
};
