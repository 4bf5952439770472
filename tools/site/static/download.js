// When the site is opened from its folder, a browser shows a notebook as text and does not save it.
// Such a page may not fetch a file either, so downloads.py also stores each one as a script.

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target instanceof Element ? target.closest("a.btn-download-source-button") : null;
  if (location.protocol !== "file:" || !(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  const script = Object.assign(document.createElement("script"), { file: "" });
  script.src = `${link.href}.js`;
  script.addEventListener("load", () => {
    const save = document.createElement("a");
    save.href = URL.createObjectURL(new Blob([script.file], { type: "application/octet-stream" }));
    save.download = link.pathname.replace(/.*\//, "");
    save.click();
  });
  document.head.append(script);
});
