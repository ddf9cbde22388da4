// What the Rust app imports.

export { Editor } from "./editor/editor.ts";
export { engineDownload, newWorker, storeForOffline } from "./engine.ts";

/** Resolves to whether the text was copied. Pages served over plain HTTP have no clipboard. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** The app has died of a fault of its own, and can no longer draw anything. */
export function reportCrash(reason: string): void {
  const notice = document.createElement("p");
  notice.className = "callout";
  notice.setAttribute("role", "alert");
  notice.textContent = `The page has stopped working. Reload it: your drafts are kept. (${reason})`;
  document.body.prepend(notice);
}
