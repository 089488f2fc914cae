import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import escompat from "eslint-plugin-escompat";
import globals from "globals";
import { data, tooNew } from "./tests/lint/too-new.js";

const TOO_NEW = "It is too new for a browser in package.json's browserslist.";
const IN_USE = /^(Abort|Crypto$|Document$|Element$|Event$|FormData|HTML.*Element$|Navigator$|Node$|URL|Window$)/;
const interfaces = Object.keys(data.api).filter((name) => IN_USE.test(name));
// A DisposableStack is refused by its name, and its `move` would be taken for a game's.
const builtIns = Object.entries(data.javascript.builtins).flatMap(([name, type]) => (/Stack$/.test(name) ? [] : type));
const members = tooNew(...interfaces.map((name) => data.api[name]), ...builtIns);
const UNLINKABLE = [
  "ImportDefaultSpecifier, ImportNamespaceSpecifier, ExportDefaultDeclaration, ExportAllDeclaration, MetaProperty",
  "ExportNamedDeclaration[declaration=null], ExportNamedDeclaration > [kind=let]",
  "ExportNamedDeclaration > [declarations.1], ExportNamedDeclaration > * > VariableDeclarator[id.type!=Identifier]",
  "AwaitExpression:not(:function AwaitExpression)",
  // The minifier would take the spaces out of these.
  "TemplateLiteral TemplateLiteral, Literal[regex.pattern=/[ '`]/]",
].join(", ");
const isOurs = "[object.property.name=dataset]";
const isMember = `[property.name=/^(${members.filter((name) => /^\w+$/.test(name)).join("|")})$/]`;

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  escompat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, htmx: "readonly" } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", ...tooNew(data.api, data.javascript.builtins).map((name) => ({ name, message: TOO_NEW }))],
      "no-restricted-syntax": [
        "error",
        // What is followed by ?. may be missing.
        { selector: `:not([optional=true]) > MemberExpression[computed=false]${isMember}:not(${isOurs})`, message: TOO_NEW },
        { selector: "Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/]", message: TOO_NEW },
        { selector: UNLINKABLE, message: "config/linking.py cannot join a script that has this." },
      ],
    },
  },
];
