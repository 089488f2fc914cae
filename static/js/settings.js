// The settings page.
import { listenToForm } from "./settings-form.js";

listenToForm();
