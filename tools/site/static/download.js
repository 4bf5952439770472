// When the site is opened from its folder, a browser shows a notebook as text and does not save it.
// Such a page may not fetch a file either, so downloads.py also stores each one as a script.
// A homework always comes from that script, whose links lead to the site: see homework.py.

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target instanceof Element ? target.closest("a.btn-download-source-button") : null;
  if (!(link instanceof HTMLAnchorElement)) return;
  const [site, file] = link.href.split("_sources/chapters/");
  if (location.protocol !== "file:" && !file.startsWith("homework/")) return;
  event.preventDefault();
  const script = Object.assign(document.createElement("script"), { file: "" });
  script.src = `${link.href}.js`;
  script.addEventListener("load", () => {
    const save = document.createElement("a");
    // A bracket would end a link in Markdown.
    const text = script.file.replaceAll("%SITE%", () => site.replaceAll(")", "%29"));
    save.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    save.download = link.pathname.replace(/.*\//, "");
    save.click();
  });
  document.head.append(script);
});
