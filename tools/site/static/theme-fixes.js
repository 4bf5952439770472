// Small corrections to the behaviour of Sphinx and its theme.

// On a phone, "On this page" is a drawer that would stay over the section that was chosen.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("dialog a[href^='#']") : null;
  const drawer = link?.closest("dialog");
  if (!link || !drawer) return;
  const section = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
  // The theme returns the focus to the drawer's button. This listener runs after that one.
  drawer.addEventListener(
    "close",
    () => {
      section?.setAttribute("tabindex", "-1");
      section?.focus({ preventScroll: true });
    },
    { once: true },
  );
  drawer.close();
});

// After a search, Sphinx marks the words on the page. That would break a formula or a style sheet.
for (const source of document.querySelectorAll(".bd-article :is(.math, style, script)")) {
  source.classList.add("nohighlight");
}

// The theme scrolls the list of chapters to where it was on the last page, which may hide this one.
function showCurrentChapter() {
  const link = document.querySelector(".bd-docs-nav li.current > a");
  const list = link?.closest(".bd-sidebar-primary");
  if (!link || !list) return;
  const { top, bottom } = link.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight - 40) list.scrollTop += top - innerHeight / 2;
}
document.addEventListener("DOMContentLoaded", showCurrentChapter);
for (const menu of document.querySelectorAll(".primary-toggle")) {
  menu.addEventListener("click", () => requestAnimationFrame(showCurrentChapter));
}
