// The Copy and Share buttons beside a link.

export async function copyLink(link, button, onCopied) {
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // There is no clipboard API over plain HTTP, as on a club's Wi-Fi.
    link.select();
    // If that fails too, the link stays selected, to be copied by hand.
    if (!document.execCommand("copy")) return;
    button.focus();
  }
  onCopied();
}

export function listenToSharing(onCopied) {
  const [link, copy, share] = ["link", "copy-link", "share-link"].map((id) => document.getElementById(id));
  if (!link) return;
  copy.addEventListener("click", () => copyLink(link, copy, onCopied));
  if (share && navigator.share) {
    share.hidden = false;
    // Closing the share sheet rejects, and is no fault.
    share.addEventListener("click", () => navigator.share({ url: link.value }).catch(() => {}));
  }
}
