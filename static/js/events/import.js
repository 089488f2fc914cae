// Once a row is changed, "Add 9 players" would not be true, so the button offers a new preview.
document.getElementById("preview")?.addEventListener("input", () => {
  document.getElementById("add")?.remove();
  document.getElementById("update").hidden = false;
});

// A file takes the place of the list that was pasted before it.
const { pasted, file } = document.getElementById("source").elements;
file.addEventListener("change", () => {
  if (file.value && pasted.value === pasted.defaultValue) pasted.value = "";
});
