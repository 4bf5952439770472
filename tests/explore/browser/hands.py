"""A mouse, a finger and a keyboard, which send the browser real input."""

import re

HEADER = 56  # pixels at the top of the screen that the site keeps for itself


def spot(element, across=0.5, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def button(bench, name):
    return bench.get_by_role("button", name=name, exact=True)


def tile(bench, name):
    return bench.get_by_role("button", name=re.compile(f"^{name}"))


def cell(bench, name):
    return bench.get_by_role("textbox", name=name)


def place(bench, a, b, ends=((0, 3), (0, 3))):
    """Return the pixel of a place in the plane. Each axis reaches 6% beyond the points' ends."""
    box = bench.locator(".wb-map .wb-faint").first.bounding_box()
    across, up = (
        ((value - low) / (high - low) + 0.06) / 1.12
        for value, (low, high) in zip((a, b), ends, strict=True)
    )
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def text(bench, selector):
    return " ".join(" ".join(bench.locator(selector).all_text_contents()).split())


def hears(bench, words):
    bench.get_by_role("status").filter(has_text=words).wait_for(state="attached")


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, element):
        self.drag(spot(element))

    def drag(self, start, *stops, at_each=lambda: None):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for stop in stops:
            self.page.mouse.move(*stop)
            at_each()
        self.page.mouse.up()

    def slide_to_end(self, slider, end):
        self.drag(spot(slider), spot(slider, 0.4), spot(slider, end))


class Finger(Mouse):
    def __init__(self, page):
        self.page, self.screen = page, page.context.new_cdp_session(page)
        self.screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(self, kind, *places):
        points = [{"x": x, "y": y} for x, y in places]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def drag(self, start, *stops, at_each=lambda: None):
        self.touch("touchStart", start)
        for stop in stops:
            self.touch("touchMove", stop)
            at_each()
        if stops:  # A finger lifted at speed is a fling, and the next tap would only stop that.
            self.page.wait_for_timeout(100)
        self.touch("touchEnd")

    def press(self, element):
        """Tap, and wait for the click, which the browser sends some time after the touch."""
        self.page.evaluate("tapped = false; addEventListener('click', () => (tapped = true), true)")
        self.drag(spot(element))
        self.page.wait_for_function("tapped")


class Keyboard:
    def __init__(self, page):
        self.page = page

    def press(self, element):
        element.press("Enter")

    def slide_to_end(self, slider, end):
        slider.press("End" if end else "Home")
