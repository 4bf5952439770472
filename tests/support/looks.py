"""Ways to look at an open page for faults."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# Each returns a description of whatever is wrong.
ON_SCREEN = {
    "broken image": """[...document.images].filter(image => !image.naturalWidth)
        .map(image => image.src.slice(0, 100))""",
    # With no alt text given, Sphinx puts the file's name there.
    "no alt text": """[...document.querySelectorAll("article img")]
        .filter(image => !image.alt.trim() || /\\.(png|svg|jpg)$/.test(image.alt))
        .map(image => image.closest("section").id)""",
    # MathJax shows a command that it does not know in red.
    "maths error": """[...document.querySelectorAll("mjx-merror, mtext[mathcolor=red]")]
        .map(error => error.textContent)""",
    "maths not typeset": """[...document.querySelectorAll("article .math")]
        .filter(maths => !maths.querySelector("mjx-container")).map(maths => maths.textContent)""",
    "stray markup": """[...document.querySelectorAll("article p")].map(paragraph => {
            const prose = paragraph.cloneNode(true);
            prose.querySelectorAll("code, .math").forEach(part => part.remove());
            return prose.textContent;
        }).filter(text => /\\*\\*|\\$\\$|^\\s*\\$\\s*$|\\\\[a-z]{3,}|\\]\\(/.test(text))""",
    "scrolls sideways": """document.documentElement.scrollWidth > innerWidth
        ? [document.documentElement.scrollWidth] : []""",
    # The theme hides what sticks out of the page, so no scroll bar would give this away.
    "cut off": """[...document.querySelectorAll("article :is(p, img, span.math)")]
        .filter(part => !part.closest("table") && part.getBoundingClientRect().right > innerWidth)
        .map(part => part.textContent || part.alt)""",
}
ON_PAPER = {
    "cut at the margin": """[...document.querySelectorAll(
            "article :is(pre, table, img, mjx-math, p, .cartlab-workbench)")]
        .filter(part => part.checkVisibility() && (
            part.getBoundingClientRect().right > innerWidth + 1
            || (part.localName === "pre" && part.scrollWidth > part.clientWidth + 1)))
        .map(part => part.parentElement.textContent.slice(0, 80) || part.alt)""",
    "folded answer": """[...document.querySelectorAll(
        ":is(.tag_quiz, .tag_solution) details:not([open]), .book-extra:not([open])")]
        .map(fold => fold.textContent)""",
    "pale text": """[...document.querySelectorAll("article :is(p, h2, li)")].filter(part =>
        part.checkVisibility() && getComputedStyle(part).color.match(/\\d+/g)[1] > 120
        ).map(part => part.textContent.slice(0, 60))""",
    "empty box": """[...document.querySelectorAll("article :is(.cell_input, details)")]
        .filter(box => box.offsetHeight > 0 && !box.innerText.trim() && !box.querySelector("img"))
        .map(box => box.textContent.slice(0, 60))""",
}

# The parts of an explorer that are off the screen or under the header, at its worst setting.
OUT_OF_VIEW = """async explorer => {
    const header = document.querySelector(".bd-header-article").offsetHeight;
    scrollBy({top: explorer.getBoundingClientRect().top - header, behavior: "instant"});
    const outside = new Set();
    for (const control of explorer.querySelectorAll("input")) {
        for (let stop = 0; stop <= Number(control.max); stop++) {
            if (control.type === "radio") control.checked = true; else control.value = stop;
            control.dispatchEvent(new Event("input", {bubbles: true}));
            while (explorer.querySelector("[aria-busy=true]"))
                await new Promise(requestAnimationFrame);
            await Promise.all([...explorer.querySelectorAll("img")].map(image => image.decode()));
            for (const part of explorer.querySelectorAll("input, output, img, dd")) {
                const {top, bottom, left, right, height} = part.getBoundingClientRect();
                if (top < header - 1 || bottom > innerHeight || left < 0 || right > innerWidth)
                    outside.add(part.localName);
                const drawn = part.getAttribute("width") * part.naturalHeight / part.naturalWidth;
                if (height < 0.75 * drawn) outside.add("a picture that is too small to read");
            }
        }
    }
    return [...outside];
}"""
UNMARKED = """() => [...document.querySelectorAll("article *")].filter(box =>
    box.scrollWidth > box.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(box).overflowX)
    && !getComputedStyle(box, "::after").content.includes("Scroll sideways")
).map(box => box.textContent.slice(0, 60))"""
# Lines of code that are wider than their box. Only an output that is a table of text may be.
WIDE_CODE = """[...document.querySelectorAll("article pre")].filter(box =>
    box.scrollWidth > box.clientWidth + 1
    && !(box.closest(".output, .highlight-text") && /\\S {2,}\\S/.test(box.textContent))
).map(box => box.textContent.slice(0, 60))"""
NEXT_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def unfold(page):
    page.evaluate("document.querySelectorAll('article details').forEach(d => (d.open = true))")


def load_pictures(page):
    """Load the pictures that wait for the reader to come near."""
    page.evaluate(
        """Promise.allSettled([...document.images].map(image =>
            Object.assign(image, {loading: "eager"}).decode()))"""
    )


def problems(page):
    unfold(page)
    load_pictures(page)
    return {name: found for name, check in ON_SCREEN.items() if (found := page.evaluate(check))}


def serious(page, contrast=True):
    """Return each serious or critical finding of axe, with the first places where it is."""
    # An unfolded cell fades in. Its contrast is that of its final colours.
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    # The rule "region" is slow, and its findings are never more than moderate.
    rules = {"color-contrast": {"enabled": contrast}, "region": {"enabled": False}}
    options = {"resultTypes": ["violations"], "rules": rules}
    # To preload, axe would ask for the theme's imported style sheets at the wrong address.
    found = Axe().run(page, options=options | {"preload": False}).response["violations"]
    return {
        fault["id"]: [node["html"][:150] for node in fault["nodes"][:3]]
        for fault in found
        if fault["impact"] in ("serious", "critical")
    }


def pictures(explorer):
    """Return the explorer's pictures, once the browser has shown that it can draw them."""
    expect(explorer.locator("[aria-busy=true]")).to_have_count(0)
    return explorer.locator("img").evaluate_all(
        "images => Promise.all(images.map(image => image.decode().then(() => image.src)))"
    )


def sweep(slider):
    """Move a slider from end to end with the keyboard, yielding its caption at each stop."""
    for key in ["Home", *["ArrowRight"] * int(slider.get_attribute("max"))]:
        slider.press(key)
        yield slider.locator("+ output").inner_text()


def choose_each(buttons):
    """Go through a group of buttons with the keyboard, yielding the caption of each."""
    for _ in range(buttons.get_by_role("radio").count()):
        buttons.locator(":checked").press("ArrowRight")
        yield buttons.locator("label:has(:checked)").inner_text()
