"""Scripts and sheets are served with their imports. Every browser test runs the real ones."""

import pytest

from config.linking import linked_script, linked_sheet

FILES = {
    "js/count.js": "const calls = [];\nexport const count = () => calls.push(1); // Shared.\n",
    "js/room/hand.js": 'import { count as next } from "../count.js";\n'
    "export function deal() {\n  return next();\n}\n"
    'export const later = () => import("./rare.js");\n',
    "js/a.js": 'import { deal } from "./room/hand.js";\nimport {\n  count,\n} from "./count.js";\n'
    "export const seen = [deal(), count()];\n",
    "js/b.js": 'import { count } from "./count.js";\nexport const seen = count();\n',
    "js/worker.js": "// Not a module.\nvar ticks = 0;\n",
    "js/egg.js": 'import "./hen.js";\n',
    "js/hen.js": 'import "./egg.js";\n',
    "css/all.css": '@import url("card.css");\n.hand { gap: 0; }\n',
    "css/card.css": '/* A card. */\n.card { background: url("../img/back.svg"); }\n',
}


def test_a_module_in_two_files_runs_once(chromium):
    load = "(text) => import(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })))"
    page = chromium.new_page()
    seen = [
        page.evaluate(
            f"async (text) => (await ({load})(text)).seen", linked_script(name, FILES.get)
        )
        for name in ("js/a.js", "js/b.js")
    ]
    assert seen == [[1, 2], 3]


def test_what_is_imported_later_is_found_from_the_file_that_holds_the_import():
    assert 'import("./room/rare.js")' in linked_script("js/a.js", FILES.get)


def test_a_script_that_is_no_module_only_loses_its_comments():
    assert linked_script("js/worker.js", FILES.get) == "var ticks=0;"


def test_a_circle_of_imports_is_named():
    with pytest.raises(ValueError, match=r"js/egg\.js > js/hen\.js > js/egg\.js"):
        linked_script("js/egg.js", FILES.get)


def test_a_sheet_holds_its_imports():
    whole = '.card{background:url("../img/back.svg")}.hand{gap:0}'
    assert linked_sheet("css/all.css", FILES.get) == whole
