
// ownLink names this server, whatever host the link in the address bar names.
function ownLink() {
  const here = location.origin + location.pathname;
  const id = new URLSearchParams(location.search).get("live")?.match(/\/documents\/([0-9a-f-]{36})\/*$/i);
  return id && here.endsWith("/") ? `${here}?live=${here}api/v1/documents/${id[1]}` : here;
}

const linkField = byId("open").querySelector("input");
linkField.value = ownLink();
byId("open").querySelector("button").addEventListener("click", () => {
  linkField.select();
  document.execCommand("copy"); // navigator.clipboard is missing without https
  byId("open").open = false;
});

function take(html) {
  const next = new DOMParser().parseFromString(html, "text/html");
  for (const id of ["heading", "message", "picture", "list"]) {
    byId(id).replaceChildren(...next.getElementById(id).childNodes);
  }
  document.title = next.title;
  document.body.dataset.version = next.body.dataset.version;
  card.hidden = true;
  redraw();
}

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// follow asks for the version after the one shown. The server answers when there is one.
async function follow() {
  for (;;) {
    await pause(byId("offline").hidden ? 1 : 5);
    if (document.hidden) continue;
    const address = new URL(ownLink());
    address.searchParams.set("since", document.body.dataset.version);
    try {
      const answer = await fetch(address, { headers: { Accept: "text/html" }, redirect: "error" });
      if (answer.status === 200) take(await answer.text());
      byId("offline").hidden = answer.ok;
    } catch {
      byId("offline").hidden = false;
    }
  }
}
follow();
