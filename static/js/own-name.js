// Someone who types a name that the room knows is offered it, so that they do not start a second line in its record.
const slot = document.getElementById("own-name");
const plain = (name) => name.trim().toLowerCase();

slot.closest("form").addEventListener("input", ({ target }) => {
  const known = [...document.querySelectorAll("#pick-name bdi")].filter((name) => plain(name.textContent) === plain(target.value));
  slot.replaceChildren(...known.map((name) => name.closest("button").cloneNode(true)));
});
