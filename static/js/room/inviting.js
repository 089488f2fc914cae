// The link, and so Copy and Share, and the QR code carry what is chosen under Invite friends.
import { byId } from "../table/page.js";

export function listenToInviting() {
  byId("invite-options")?.addEventListener("change", ({ target: { name, value } }) => {
    for (const [part, key] of [[byId("link"), "value"], [byId("invite").querySelector(".qr"), "src"]]) {
      const url = new URL(part[key]);
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
      part[key] = url;
    }
  });
}
