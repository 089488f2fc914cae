// Fills in a wording from games/offline/blanks.py.

export function filled(wording, valueOf, count) {
  const form = Array.isArray(wording) ? wording[Math.min(count, 2)] : wording;
  return form.replace(/%\((\w+)\)s/g, (blank, name) => valueOf(name));
}

export const fill = (wording, values) => filled(wording, (name) => values[name]);
