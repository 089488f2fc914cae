import { data, tooNew } from "./too-new.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const message = (name) => `"${name}" is too new for a browser in package.json's browserslist`;
const refuse = (names) => [names, { message }];
// MDN files some units under a name for the whole family.
const UNITS = ["/^[dsl]v(h|w|i|b|min|max)$/", "/^cq/"];
// A page loses nothing that matters where these are ignored.
const POLISH = /^-webkit-|^(forced-color-adjust|overscroll-behavior|resize|text-size-adjust|text-wrap|user-select)$/;
const IGNORED = ["css-overscroll-behavior", "css-resize", "css-touch-action"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true, ignore: IGNORED }],
    "at-rule-disallowed-list": refuse(tooNew(atRules)),
    "function-disallowed-list": refuse(tooNew(types, types.color, types.image, types.gradient)),
    "property-disallowed-list": refuse(tooNew(properties).filter((name) => !POLISH.test(name))),
    "selector-pseudo-class-disallowed-list": refuse(tooNew(selectors)),
    "selector-pseudo-element-disallowed-list": refuse(tooNew(selectors)),
    "unit-disallowed-list": refuse([...tooNew(types.length), ...UNITS]),
  },
};
