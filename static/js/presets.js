// Keeps a form's shortcuts (its preset and its saved rules) and its options in step, whichever is changed.

const propertyOf = (field) => (field.type === "checkbox" ? "checked" : "value");

document.addEventListener("change", ({ target }) => {
  const part = target.closest("[data-presets]");
  if (!part) return;
  const fields = target.form.elements;
  const shortcuts = { preset: JSON.parse(part.dataset.presets), saved: JSON.parse(part.dataset.saved) };

  for (const [name, value] of Object.entries(shortcuts[target.name]?.[target.value] ?? {})) {
    fields[name][propertyOf(fields[name])] = value;
  }
  const holds = ([name, value]) => fields[name][propertyOf(fields[name])] === value;
  for (const [name, sets] of Object.entries(shortcuts)) {
    if (name === target.name) continue;
    const match = Object.keys(sets).find((key) => Object.entries(sets[key]).every(holds)) ?? "";
    for (const choice of fields[name] ?? []) choice.checked = choice.value === match;
  }
  if (target.name === "preset" && !target.value) part.querySelector("details").open = true;
});
