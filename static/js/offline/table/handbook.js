// The live table's templates, sentences and timings, from games/offline/handbook.py.
export const handbook = JSON.parse(document.getElementById("handbook").textContent);
