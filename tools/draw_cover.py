"""Photograph the live cover, for Jupyter and the README: python -m tools.draw_cover"""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tools.site.cover import PICTURE, live_cover

# A phone's layout can be read on every screen. A still picture has nothing to drag.
PAGE = """<!doctype html><style>.wb-handle { display: none }</style>
<main style="width: 380px; padding: 8px 8px 0; display: flow-root; color: #222">"""

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(device_scale_factor=1.5, reduced_motion="reduce")
    page.set_content(PAGE + live_cover())
    shot = Image.open(io.BytesIO(page.locator("main").screenshot()))
shot.quantize(256).save(Path(__file__).parents[1] / PICTURE, optimize=True)
