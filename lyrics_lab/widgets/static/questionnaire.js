// Nobody reads a pair this fast: an answer that early is the second half of a double click.
const SETTLE_MS = 400;
const RECEIPT_MS = 5000;

// Strings among the children become text nodes, so lyrics are never parsed as HTML.
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function button(attributes, action, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  // The second click of a double click lands on the next page, and must not even take the focus.
  node.onmousedown = (event) => event.detail > 1 && event.preventDefault();
  node.onclick = (event) => event.detail > 1 || action();
  return node;
}

function lyrics(title, lines, language, ...below) {
  const text = element("div", { class: "lyrics", lang: language });
  text.append(...lines.map((line) => element("p", {}, line)));
  return element("div", { class: "card" }, element("h3", {}, title), text, ...below);
}

function render({ model, el }) {
  const words = model.get("words");
  const screen = element("div", {});
  const warning = element("p", { role: "alert" });
  // Without the last attribute JupyterLab takes the number keys for itself.
  const root = element(
    "div",
    { class: "questionnaire", lang: words.language, tabindex: -1, "data-lm-suppress-shortcuts": "true" },
    warning,
    screen,
  );
  el.append(root);
  let view, shownAt, settling, receipt;

  function send(message) {
    if (receipt) return;
    receipt = setTimeout(() => {
      receipt = null;
      warning.textContent = words.lost;
      warning.scrollIntoView({ block: "nearest" });
    }, RECEIPT_MS);
    model.send({ ...message, comment: screen.querySelector("textarea")?.value ?? "" });
  }

  function go(page) {
    if (page >= 0 && page <= view.furthest) send({ page });
  }

  function answer(choice) {
    if (!choice || !view.covers || settling) return;
    send({ page: view.page, choice, seconds: (performance.now() - shownAt) / 1000 });
  }

  function choiceButton(choice, index) {
    const state = { "aria-pressed": choice === view.choice, "aria-disabled": true };
    const key = element("kbd", { "aria-hidden": true }, index + 1);
    const attributes = { class: "choice", "aria-keyshortcuts": index + 1, ...state };
    return button(attributes, () => answer(choice), key, words[choice]);
  }

  function turnButton(label, page) {
    const node = button({}, () => go(page), label);
    node.disabled = page > view.furthest;
    return node;
  }

  function comparison({ original, covers }, buttons = []) {
    const cards = covers.map((lines, i) =>
      lyrics(`${words.cover} ${i + 1}`, lines, "cs", ...buttons.slice(i, i + 1)),
    );
    return [lyrics(words.original, original, "en"), element("div", { class: "pair" }, ...cards)];
  }

  const heading = (text) => element("h2", { tabindex: -1 }, text);
  const paragraph = (text) => element("p", {}, text);
  const row = (...children) => element("div", { class: "row" }, ...children);

  const instructions = () => [
    heading(words.title),
    paragraph(words.task),
    element("ol", {}, ...words.criteria.map((text) => element("li", {}, text))),
    paragraph(`${view.choices.length > 2 ? words.ties : words.forced} ${words.saving}`),
    element("h2", {}, words.exampleTitle),
    ...comparison(words.example),
    paragraph(words.verdict),
    button({ class: "choice" }, () => go(view.furthest), view.answered ? words.resume : words.start),
  ];

  function question() {
    const buttons = view.choices.map(choiceButton);
    const comment = element("textarea", { rows: 2, maxlength: view.longest_comment }, view.comment);
    return [
      heading(words.question.replace("{page}", view.page).replace("{total}", view.total)),
      element("progress", { value: view.answered, max: view.total, "aria-label": words.progress }),
      ...comparison(view, buttons),
      row(...buttons.slice(2)),
      element("label", {}, words.comment, comment),
      row(
        turnButton(words.back, view.page - 1),
        turnButton(words.instructions, 0),
        turnButton(words.forward, view.page + 1),
      ),
      element("p", { class: "keys" }, words.keys),
    ];
  }

  const thanks = () => [heading(words.thanks), paragraph(words.done), turnButton(words.back, view.total)];

  function show() {
    // In a notebook the focus is only kept, never taken from the cell being edited.
    const focus = receipt || root.contains(document.activeElement) || document.body.dataset.voila;
    clearTimeout(receipt);
    clearTimeout(settling);
    receipt = null;
    view = model.get("view");
    warning.textContent = "";
    screen.replaceChildren(...(view.covers ? question() : view.page ? thanks() : instructions()));
    shownAt = performance.now();
    settling = setTimeout(() => {
      settling = null;
      for (const node of screen.querySelectorAll("[aria-disabled]")) node.removeAttribute("aria-disabled");
    }, SETTLE_MS);
    // A screen reader announces the focused heading and reads on from there.
    const focusHeading = () => screen.querySelector("h2").focus();
    if (focus) root.isConnected ? focusHeading() : setTimeout(focusHeading, 100);
  }

  function press(event) {
    if (event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
    // By position too: a Czech keyboard types + ě š č on the number row.
    const digit = /^\d$/.test(event.key) ? event.key : /^Digit(\d)$/.exec(event.code)?.[1];
    if (event.target.matches("textarea")) {
      if (event.key !== "Escape") return;
      screen.querySelector("h2").focus();
    } else if (digit) answer(view.choices[digit - 1]);
    else if (event.key === "ArrowLeft") go(view.page - 1);
    else if (event.key === "ArrowRight") go(view.page + 1);
    else if (event.key === "Enter" && !view.page && !event.target.matches("button")) go(view.furthest);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // On its own page the keys work wherever the focus is.
  const keyboard = document.body.dataset.voila ? document : root;
  keyboard.addEventListener("keydown", press);
  model.on("change:view", show);
  show();
  return () => {
    keyboard.removeEventListener("keydown", press);
    model.off("change:view", show);
  };
}

export default { render };
