// Shows the server's UTC times in the reader's time zone.

const locale = document.documentElement.lang === "en" ? "en-GB" : document.documentElement.lang;
const toTheMinute = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const toTheSecond = new Intl.DateTimeFormat(locale, { timeStyle: "medium" });

export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const format = "seconds" in time.dataset ? toTheSecond : toTheMinute;
    time.textContent = format.format(new Date(time.dateTime));
  }
}
