
// Added to the end of SimCord's script, for what a player expects of a chat. Of that script's own
// names, it uses `actions`, `renderSnapshot`, `selections`, `state` and `ui`.
{
  document.title = "niuniu";
  const chat = ui.timeline;
  const all = (selector, within = chat) => [...within.querySelectorAll(selector)];
  const onCapture = (type, listener) => document.addEventListener(type, listener, true);

  // Sending. SimCord drops an action while another is on its way, and all of them once one fails.

  const notice = Object.assign(document.createElement("div"), { id: "notice", role: "alert" });
  document.body.append(notice);
  let noticeTimer;
  function say(text) {
    notice.textContent = text;
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(say, 8000, "");
  }

  const WRONG_VALUES = "That command can't take those values. Type / and pick it from the list.";
  let commands = [];
  const realFetch = window.fetch;
  window.fetch = async (path, options) => {
    if (path === "/api/commands") {
      const response = await realFetch(path, options);
      if (response.ok) commands = (await response.clone().json()).entries;
      return response;
    }
    if (path !== "/api/action") return realFetch(path, options);
    const { kind, requestId } = state.pendingAction;
    let receipt = { requestId, rejected: true, settlement: "rejected" };
    let complaint = "That didn't go through. Try again, or see if the demo is still running.";
    try {
      const response = await realFetch(path, { ...options, signal: AbortSignal.timeout(30000) });
      if (response.ok) receipt = await response.json();
      if (response.ok && receipt.rejected && kind === "click") complaint = "That button has gone.";
      if (response.ok && receipt.rejected && kind === "run_command") complaint = WRONG_VALUES;
    } catch {}
    if (receipt.settlement !== "settled" || receipt.acknowledgement === "unacknowledged") {
      say(complaint);
    }
    return Response.json(receipt);
  };

  async function untilIdle() {
    while (actions.admissionBlocked()) await new Promise((wake) => setTimeout(wake, 20));
  }

  const dispatchAtOnce = actions.dispatch;
  const waiting = new Set();
  let queue = Promise.resolve();
  actions.dispatch = (kind, body, metadata) => {
    if (/^(browse|autocomplete)_/.test(kind)) return dispatchAtOnce(kind, body, metadata);
    const identity = body.custom_id ?? JSON.stringify([kind, body]);
    if (waiting.has(identity)) return queue;
    waiting.add(identity);
    say("");
    actionCount += 1;
    scrolling = kind === "history" ? "by hand" : "to the news";
    notePanel(body.control_key);
    queue = queue.then(async () => {
      await untilIdle();
      if (kind !== "history" && state.snapshot?.history.hasAfter) {
        dispatchAtOnce("history", { direction: "latest" });
        await untilIdle();
      }
      dispatchAtOnce(kind, body, metadata);
      await untilIdle();
      waiting.delete(identity);
      return state.lastAction;
    });
    return queue;
  };

  // Taps. The button is the one that the finger came down on, even if an edit then replaces it.

  const buttonUnder = (event) => event.target.closest?.("button[data-custom-id]:enabled");
  const press = ({ dataset }) =>
    actions.dispatch("click", { control_key: dataset.controlKey, custom_id: dataset.customId });
  const isNear = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < 24;
  let down = null;
  let lastTap = null;
  onCapture("pointerdown", (event) => {
    down = { button: event.button === 0 && buttonUnder(event), event };
  });
  onCapture("pointerup", (event) => {
    const { button, event: start } = down ?? {};
    down = null;
    if (!button || !(isNear(start, event) || button.contains(event.target))) return;
    // The answer comes so soon that a double tap's second half would land on the next choice.
    if (lastTap && isNear(lastTap, start) && start.timeStamp - lastTap.timeStamp < 300) return;
    lastTap = event;
    press(button);
  });
  onCapture("click", (event) => {
    if (buttonUnder(event)) {
      event.stopPropagation();
      const isByKeyboard = event.detail === 0;
      if (isByKeyboard) press(buttonUnder(event));
    }
    // A link to a message scrolls to it. Followed, it would lead to the real Discord.
    const link = event.target.closest('a[href^="https://discord.com/channels/"]');
    if (!link) return;
    event.preventDefault();
    scrolling = "by hand";
    chat.querySelector(`[data-message-id="${link.href.split("/").pop()}"]`)?.scrollIntoView();
  });

  // A command that is typed out in full runs. SimCord would post it as chat.

  /** What the option takes the text for, if it is of the option's kind. */
  function valueOf(text, { type, choices }) {
    const { viewers, channel } = state.snapshot;
    const mentions = (mark, all) => all.map(({ id, name }) => ({ name: mark + name, value: id }));
    const known = {
      boolean: [{ value: true }, { value: false }],
      user: mentions("@", viewers),
      channel: mentions("#", [channel]),
    }[type] ?? choices;
    if (!known.length) return type === "integer" && /^-?\d+$/.test(text) ? text : undefined;
    const isTyped = (spelling) => `${spelling}`.toLowerCase() === text.toLowerCase();
    return known.find(({ name, value }) => [name, value].some(isTyped))?.value;
  }

  /** Null if there are words that no option takes. */
  function optionsIn(text, { options }) {
    const names = options.map((option) => option.name);
    const [unnamed, ...named] = text.split(new RegExp(`\\s(${names.join("|")}):`));
    const typed = {};
    while (named.length) typed[named.shift()] = named.shift().trim();
    // Unnamed words go to the first option of their kind, or else all to one that takes any text.
    const words = unnamed.split(" ").filter(Boolean);
    while (words.length) {
      const left = options.filter(({ name }) => !(name in typed));
      const starts = words.map((_, dropped) => words.slice(0, words.length - dropped).join(" "));
      const [option, taken] = [
        ...starts.flatMap((start) => left.map((each) => [each, start]))
          .filter(([each, start]) => valueOf(start, each) !== undefined),
        ...left.filter(({ type, choices }) => type === "string" && !choices.length)
          .map((each) => [each, starts[0]]),
      ][0] ?? [];
      if (!option) return null;
      typed[option.name] = taken;
      words.splice(0, taken.split(" ").length);
    }
    for (const option of options.filter(({ name }) => name in typed)) {
      typed[option.name] = valueOf(typed[option.name], option) ?? typed[option.name];
    }
    return typed;
  }

  function setTyped(text) {
    ui.composer.value = text;
    ui.composer.dispatchEvent(new Event("input"));
  }

  async function runTyped(event) {
    const text = ui.composer.value.trim().replace(/\s+/g, " ");
    if (!ui.composer.isConnected || !text.startsWith("/")) return;
    const isNamed = ({ invocation }) => `${text} `.toLowerCase().startsWith(`/${invocation} `);
    const command = commands.find(isNamed);
    const options = command && optionsIn(text.slice(command.invocation.length + 1), command);
    const isWhole = options && command.options.every((each) => !each.required || each.name in options);
    // Enter picks from the list, which then asks for whatever is missing.
    if (!isWhole && options !== null && event.key && document.querySelector(".command-entry")) return;
    event.preventDefault();
    event.stopPropagation();
    if (options === null) return say(WRONG_VALUES);
    if (!isWhole) return say("That isn't a whole command. Type / and pick one from the list.");
    setTyped("");
    const { commandId: command_id, path, schemaFingerprint: schema_fingerprint } = command;
    const body = { command_id, path, schema_fingerprint, options };
    if ((await actions.dispatch("run_command", body))?.rejected) setTyped(text);
  }
  onCapture("submit", (event) => event.target === ui.composerForm && runTyped(event));
  onCapture("keydown", (event) => {
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (isEnter && event.target === ui.composer) runTyped(event);
  });

  // Scrolling. What an action brings stays in view, until the reader scrolls.

  let scrolling = "to the news";
  let actionCount = 0;
  const versions = new Map();
  // SimCord scrolls by setting this, and would undo both the reader's scrolling and ours.
  const { get } = Object.getOwnPropertyDescriptor(Element.prototype, "scrollTop");
  Object.defineProperty(chat, "scrollTop", { get, set() {} });

  // A message with a menu is a panel of settings, which stays under the finger that changes it.
  let panel = null;
  const nameOf = ({ dataset }) => dataset.customId ?? dataset.messageId;
  function notePanel(controlKey) {
    const control = chat.querySelector(`[data-control-key="${controlKey}"]`);
    const message = control?.closest(".channel-message:has(.preview-select)");
    const known = all(".channel-message, [data-custom-id]").map(nameOf);
    panel = message && { message, known, top: message.getBoundingClientRect().top };
  }

  function placeTheNews() {
    if (scrolling === "to the end") chat.scrollTo(0, chat.scrollHeight);
    const messages = all(".channel-message");
    if (scrolling !== "to the news" || !messages.length) return;
    const changedAt = (message) => versions.get(message.dataset.messageId).changedAt;
    const latest = Math.max(...messages.map(changedAt));
    const news = messages.filter((message) => changedAt(message) === latest);
    // A lobby changes as it waits for its reader, who wants to see what they have opened.
    const opened = news.findLast((message) => message.querySelector('[data-custom-id="back"]'));
    if (opened) news.splice(0, news.length, opened);
    const buttons = (verb) =>
      news.flatMap((message) => all(`[data-custom-id^="${verb}:"]:enabled`, message));
    const messageOf = (element) => element?.closest(".channel-message");
    const pictureBy = (button) => messageOf(button)?.querySelector(".gallery-image");

    // A hand and a reveal have pictures. Other messages may repeat their buttons.
    const best = (found) => found.findLast(pictureBy) ?? found.at(-1);
    const choice = best(["deal", "match-deal", "bid", "multiplier", "show"].flatMap(buttons));
    const again = best(["again", "next", "resume", "rematch"].flatMap(buttons));
    const isNew = (element) => element && !panel.known.includes(nameOf(element));
    if (panel?.message.isConnected && ![...news, choice, again].some(isNew)) {
      return chat.scrollBy(0, panel.message.getBoundingClientRect().top - panel.top);
    }
    const first = messageOf(choice) ?? messageOf(again) ?? news.at(-1);
    const beyond = (edge, element) =>
      element.getBoundingClientRect()[edge] - chat.getBoundingClientRect()[edge];
    // As far as the end of the news, but not past its start, unless that hides the next button.
    let distance = Math.min(beyond("bottom", news.at(-1)) + 8, beyond("top", first) - 4);
    if (choice ?? again) distance = Math.max(distance, beyond("bottom", choice ?? again) + 8);
    chat.scrollBy(0, distance);
  }
  const resizes = new ResizeObserver(placeTheNews);
  resizes.observe(chat);
  resizes.observe(ui.messageList);

  const yieldToReader = () => { scrolling = "by hand"; };
  chat.addEventListener("wheel", yieldToReader, { passive: true });
  chat.addEventListener("touchmove", yieldToReader, { passive: true });
  chat.addEventListener("pointerdown", (event) => {
    const isOnScrollbar = event.target === chat;
    if (isOnScrollbar || event.button === 1) yieldToReader();
  });
  onCapture("keydown", (event) => {
    const isTyping = event.target.closest("input, textarea");
    if (!isTyping && /^(Page|Arrow|Home|End|Tab| )/.test(event.key)) yieldToReader();
  });
  chat.addEventListener("scroll", () => {
    const isAtEnd = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 2;
    if (scrolling !== "to the news") scrolling = isAtEnd ? "to the end" : "by hand";
  });

  // Countdowns tick. SimCord writes each once, as of the last time that the bot did something.

  const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  function tick() {
    for (const time of all("time.discord-timestamp")) {
      const isDateOrHour = /\d:\d\d|\d{4}/.test(time.textContent);
      if (isDateOrHour) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= 2 * each) ?? UNITS.at(-1);
      const isChinese = /\p{Script=Han}/u.test(time.parentElement.textContent);
      const format = new Intl.RelativeTimeFormat(isChinese ? "zh" : "en", { numeric: "auto" });
      const text = format.format(Math.trunc(seconds / size), unit);
      if (time.textContent !== text) time.textContent = text;
    }
  }
  setInterval(tick, 200);

  // Whenever SimCord draws.

  const partsOf = ({ components = [] }) => components.flatMap((each) => [each, ...partsOf(each)]);

  /** SimCord keeps what was last picked in a place, whichever menu an edit has put there since. */
  function resetMenus(parts) {
    const menus = parts.filter((each) => each.options && each.control_key !== state.dropdown?.key);
    let wasWrong = false;
    for (const { control_key, options } of menus) {
      const sent = options.filter((option) => option.default).map((option) => option.value);
      wasWrong ||= `${selections.values(control_key)}` !== `${sent}`;
      selections.renderOptions().onReconcileDraft(control_key, sent);
    }
    return wasWrong;
  }

  /** SimCord would make room for a picture only once it has loaded. */
  function sizePictures(parts) {
    const frames = all(".gallery-item");
    parts.flatMap(({ items = [] }) => items).forEach(({ media: { width, height } }, index) => {
      if (width) frames[index]?.style.setProperty("--shape", width / height);
    });
  }

  function nameButtons(parts) {
    for (const { control_key, custom_id } of parts) {
      const button = custom_id && chat.querySelector(`button[data-control-key="${control_key}"]`);
      if (button?.matches(".component-button")) button.dataset.customId = custom_id;
    }
  }

  const render = renderSnapshot;
  renderSnapshot = (snapshot, generation, force) => {
    snapshot.profile.timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const parts = snapshot.timeline.flatMap((id) => partsOf(snapshot.messages[id]));
    render(snapshot, generation, resetMenus(parts) || force);
    sizePictures(parts);
    nameButtons(parts);
    const isFirst = versions.size === 0;
    for (const id of snapshot.timeline) {
      const { components } = snapshot.messages[id];
      // A picture gets a new handle whenever its message is loaded again.
      const content = JSON.stringify(components, (key, value) => (key === "media" ? null : value));
      // After a reload, the news is the last message.
      const changedAt = isFirst && id !== snapshot.timeline.at(-1) ? -1 : actionCount;
      if (versions.get(id)?.content !== content) versions.set(id, { content, changedAt });
    }
    tick();
    placeTheNews();
  };
}
