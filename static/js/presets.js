// Keeps a room form's preset and its rule options in step, whichever is changed.

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

document.addEventListener("change", ({ target }) => {
  const form = target.closest("form[data-presets]");
  if (!form?.elements.preset) return;
  const presets = JSON.parse(form.dataset.presets);
  const fields = form.elements;
  if (target.name === "preset") {
    for (const [name, value] of Object.entries(presets[target.value] ?? {})) {
      fields[name][fields[name].type === "checkbox" ? "checked" : "value"] = value;
    }
  } else {
    const matches = (rules) => Object.entries(rules).every(([name, value]) => valueOf(fields[name]) === value);
    const preset = Object.keys(presets).find((name) => matches(presets[name])) ?? "";
    for (const choice of fields.preset) choice.checked = choice.value === preset;
  }
});
