// Keeps the page up to date. The server holds each question until the page has changed.
const offline = document.getElementById("offline");
let following = new AbortController();

// With `isUnsure`, the server answers at once, and silence soon shows as lost contact. A phone in a pocket asks nothing.
async function follow(isUnsure) {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  const startOver = () => {
    if (signal.aborted) return;
    offline.hidden = false;
    follow(true);
  };
  while (!document.hidden && !signal.aborted) {
    const address = new URL(location.href);
    address.searchParams.set("after", isUnsure ? "" : main.dataset.mark);
    // A Wi-Fi that drops leaves the question hanging, with no error.
    const watchdog = setTimeout(startOver, isUnsure ? 5000 : 35000);
    try {
      const answer = await fetch(address, { signal });
      if (!answer.ok) throw new Error(answer.statusText);
      if (answer.status === 200) {
        const html = await answer.text();
        Object.assign(main.dataset, { mark: answer.headers.get("X-Mark"), me: answer.headers.get("X-Me") });
        replaceChanged(html);
        document.dispatchEvent(new Event("news"));
      }
      offline.hidden = true;
      isUnsure = false;
    } catch {
      if (signal.aborted) return;
      offline.hidden = false;
      isUnsure = true;
      await pause(1 + 2 * Math.random());
    } finally {
      clearTimeout(watchdog);
    }
  }
}

document.addEventListener("visibilitychange", () => follow(true));
document.addEventListener("resume", () => follow(true));
for (const change of ["online", "offline"]) addEventListener(change, () => follow(true));
follow(false);
