"""The lab's solutions, and a way to work its page as a reader does."""

import nbformat
from playwright.sync_api import expect

from tests.support.book import ROOT

NAME = "chapters/build-your-own-cart"
CELLS = nbformat.read(ROOT / f"{NAME}.ipynb", as_version=4).cells
SOLUTIONS = [cell.source for cell in CELLS if "step" in cell.metadata.get("tags", [])]


class Reader:
    """Works the open page of the lab. Steps are numbered from 1."""

    def __init__(self, page):
        self.page = page

    def section(self, step):
        return self.page.locator("section:has(> .lab-step)").nth(step - 1)

    def editor(self, step):
        return self.section(step).get_by_role("textbox")

    def button(self, step, name):
        return self.section(step).get_by_role("button", name=name, exact=True)

    def code(self, step):
        self.editor(step).scroll_into_view_if_needed()
        return "\n".join(self.editor(step).locator(".cm-line").all_text_contents())

    def write(self, step, code):
        """Replace a step's code, as by pasting."""
        self.editor(step).press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def unfold(self, step, title):
        """Open "Hint 1", "Hint 2" or "Solution", and return its text."""
        fold = self.section(step).locator(f"details:has(> summary:text-is('{title}'))")
        fold.locator("summary").click()
        return fold.inner_text()

    def result(self, part):
        """Wait for the check in this part of the page, and return the element of its result."""
        expect(result := part.locator(".lab-result")).to_have_attribute("aria-busy", "false")
        return result

    def check(self, step, code=None):
        if code is not None:
            self.write(step, code)
        self.button(step, "Check").click()
        return self.result(self.section(step))

    def compare(self):
        self.page.get_by_role("button", name="Compare").click()
        return self.result(self.page.locator(".lab-finish"))

    def download(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download my program").first.click()
        return download.value
