// Shows each <time> in this device's zone. The server's own text names UTC.

const STYLES = {
  full: { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
  date: { day: "numeric", month: "long", year: "numeric" },
  short: { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
  soon: { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
  clock: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};
const pageLanguage = document.documentElement.lang;
const locale = navigator.languages.find((each) => each.split("-")[0] === pageLanguage) ?? pageLanguage;
const formats = {};

function localise() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    const format = (formats[time.dataset.style] ??= new Intl.DateTimeFormat(locale, STYLES[time.dataset.style]));
    const text = format.format(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}

localise();
new MutationObserver(localise).observe(document.body, { childList: true, characterData: true, subtree: true });
