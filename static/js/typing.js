// A part that refreshes itself leaves alone the values in a form that someone has begun to fill in.
const begun = new WeakSet();
document.addEventListener("input", ({ target }) => begun.add(target.form ?? target));
document.addEventListener("reset", ({ target }) => begun.delete(target));

const isBegun = (field) => begun.has(field.form ?? field);
// What a field showed goes with it, so that the server can tell what was changed by whom.
const KEPT = "input:not([type=hidden]), input[name^=initial-]";

htmx.registerExtension("typing", {
  htmx_before_morph_node: (node) => !(node.matches?.("textarea, select") && isBegun(node)),
  htmx_before_morph_attr: (node, { attrName }) =>
    !(["value", "checked"].includes(attrName) && node.matches(KEPT) && isBegun(node)),
});

// They have now been told what is newer, and may send the form again.
document.addEventListener("refused", ({ detail }) => {
  for (const [name, value] of Object.entries(detail.newer ?? {})) {
    for (const field of document.getElementsByName(name)) field.value = value;
  }
});
