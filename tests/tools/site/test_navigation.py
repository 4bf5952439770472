"""Getting about the site: its front door and its menu."""

from playwright.sync_api import expect

from tests.support.book import CHAPTERS, LAPTOP, PAGES, PHONE


def test_the_front_door_leads_to_the_welcome_page(page, address):
    page.goto(f"{address}/", wait_until="commit")
    expect(page).to_have_url(f"{address}/{PAGES[0]}.html")


def test_the_menu_opens_on_a_phone_and_leads_to_a_chapter(page, visit, address):
    page.set_viewport_size(PHONE)
    visit(CHAPTERS[0])
    link = page.locator(f"nav.bd-links a[href$='{CHAPTERS[1].rpartition('/')[2]}.html']")
    expect(link).not_to_be_in_viewport()
    page.locator("button.primary-toggle:visible").click()
    expect(link).to_be_in_viewport()
    link.click()
    expect(page).to_have_url(f"{address}/{CHAPTERS[1]}.html")


def test_the_menu_shows_the_current_chapter(page, visit):
    page.set_viewport_size(LAPTOP | {"height": 400})
    current = page.locator("nav.bd-links li.current > a")
    for name in (PAGES[0], CHAPTERS[-1], CHAPTERS[0], CHAPTERS[-1]):
        visit(name)
        expect(current).to_be_in_viewport(ratio=1)
    page.set_viewport_size(PHONE | {"height": 400})
    page.locator("button.primary-toggle:visible").click()
    expect(current).to_be_in_viewport(ratio=0.99)
