// "Swap ticked" is offered once a player is ticked.
import { keepMarked, mark } from "../marks.js";

keepMarked(() => mark(document.getElementById("live"), { ticked: "[name=seat]:checked" }));
