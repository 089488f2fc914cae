// Names that MDN's data says are missing from a browser in package.json's browserslist.
// The plugins know syntax and globals; these lists add what they miss, such as `list.findLast`.
import { createRequire } from "node:module";
import browserslist from "browserslist";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };
const byVersion = new Intl.Collator("en", { numeric: true }).compare;

export const oldest = {};
for (const [name, versions] of browserslist().map((browser) => browser.split(" "))) {
  const [browser, version] = [MDN_NAMES[name] ?? name, versions.split("-")[0]];
  oldest[browser] = [version, oldest[browser] ?? version].sort(byVersion)[0];
}

function works({ __compat: { support } }) {
  return Object.entries(oldest).every(([browser, version]) =>
    [support[browser]].flat().some(({ version_added: added, version_removed: removed, ...how }) => {
      const isPlain = !how.prefix && !how.alternative_name && !how.flags;
      const isKept = !removed || (how.partial_implementation && byVersion(removed, version) > 0);
      return isPlain && isKept && added && byVersion(added.replace("≤", ""), version) <= 0;
    }),
  );
}

/** Each group maps names to features. A name that works in any of the groups is not listed. */
export function tooNew(...groups) {
  const features = groups.flatMap(Object.entries).filter(([, feature]) => feature.__compat);
  const named = (list) => new Set(list.map(([name]) => name.replace(/_static$/, "")));
  const working = named(features.filter(([, feature]) => works(feature)));
  return [...named(features)].filter((name) => !working.has(name));
}
