
// Added to the end of SimCord's script, for what a player expects of a chat.

document.title = "niuniu";

// Countdowns tick.
setInterval(() => {
  for (const time of document.querySelectorAll("time.discord-timestamp")) {
    if (/second|minute|now/.test(time.textContent)) time.dataset.ticks = "yes";
    if (!time.dataset.ticks) continue;
    const seconds = Math.trunc((Date.parse(time.dateTime) - Date.now()) / 1000);
    const isChinese = /\p{Script=Han}/u.test(time.parentElement.textContent);
    const format = new Intl.RelativeTimeFormat(isChinese ? "zh" : "en", { numeric: "auto" });
    const text = Math.abs(seconds) <= 120
      ? format.format(seconds, "second")
      : format.format(Math.trunc(seconds / 60), "minute");
    if (time.textContent !== text) time.textContent = text;
  }
}, 200);

// The newest message stays in view as it grows: its buttons while a choice is due, else its top.
let newestShape = "";
setInterval(() => {
  const newest = [...document.querySelectorAll(".channel-message")].at(-1);
  const shape = `${newest?.dataset.messageId} ${newest?.offsetHeight}`;
  if (shape === newestShape) return;
  newestShape = shape;
  newest?.scrollIntoView({ block: newest.querySelector("[data-ticks]") ? "end" : "start" });
}, 200);

// A link to a message scrolls to it. Followed, it would lead to the real Discord.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="https://discord.com/channels/"]');
  if (!link) return;
  event.preventDefault();
  const id = link.href.split("/").pop();
  document.querySelector(`.channel-message[data-message-id="${id}"]`)?.scrollIntoView();
}, true);
