import { fill, h, toast } from "../dom.js";

/** Shows a link or token that the portal will not show again, selected and ready to copy. */
export function showSecret(element, label, secret) {
  const box = h("input.grow", { readonly: true, value: secret, "aria-label": label });
  async function copy() {
    await navigator.clipboard.writeText(secret);
    toast("Copied");
  }
  // A browser offers the clipboard only over HTTPS and on loopback.
  const button = navigator.clipboard && h("button", { type: "button", onclick: copy }, "Copy");
  fill(element, h("div.notice.stack.tight", {}, `${label}. It is shown only this once.`, h("div.row", {}, box, button)));
  element.hidden = false;
  box.focus();
  box.select();
}
