"""Real browsers at a live table. It needs a chromium on the PATH; AXE_CORE may name axe.min.js."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
AXE = Path(os.environ.get("AXE_CORE", ""))
SHOTS = os.environ.get("JOURNAL_SCREENSHOTS")  # a folder
# Browsers trust localhost as they do HTTPS. A phone on the Wi-Fi has no such trust, nor has this name.
NAME = "table.test"
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--no-proxy-server", f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"),
]
PATIENCE = 30_000


@contextmanager
def chromium():
    if not CHROMIUM:
        pytest.skip("there is no chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


class Screen:
    """One person's browser. Whatever it complains of, or asks of another origin, is `noise`."""

    def __init__(self, browser, table, seat, *, phone=False, dark=False, language="en"):
        self.url = url = f"http://{NAME}:{table.port}/"
        table.table.urls = [url]
        self.width = 360 if phone else 1366
        self.context = browser.new_context(
            viewport={"width": self.width, "height": 720 if phone else 768},
            has_touch=phone,
            is_mobile=phone,
            color_scheme="dark" if dark else "light",
        )
        self.context.add_cookies([{"name": "lang", "value": language, "url": url}])
        self.page, self.noise = self.context.new_page(), []
        self.page.set_default_timeout(PATIENCE)
        for event in ("console", "pageerror", "dialog"):
            self.page.on(event, lambda one: self.noise.append(str(one)))
        self.page.on("request", lambda one: one.url.startswith(url) or self.noise.append(one.url))
        self.panel = self.page.locator("#panel")
        self.page.goto(seat.link(url))
        self.page.wait_for_selector("body:not(.door)")
        self.page.wait_for_load_state()

    def __call__(self, selector):
        return self.page.locator(selector)

    def shows(self, selector, text):
        from playwright.sync_api import expect

        expect(self(selector).first).to_contain_text(text)

    @contextmanager
    def answered(self):
        """Until the page has shown what the server says to the block."""
        with self.page.expect_response(
            lambda one: "/page/" in one.url and "/stream" not in one.url
        ):
            yield
        self.page.wait_for_selector("body:not([data-asking])")

    def press(self, name, within=None):
        """The button with this name, in the panel if one is open."""
        place = self(within) if within else self.panel if self.panel.is_visible() else self.page
        with self.answered():
            place.get_by_role("button", name=name).first.click()

    def fill(self, **values):
        for name, value in values.items():
            field = self.panel.locator(f"[name='{name}']")
            kind = field.first.evaluate("one => one.type")
            with self.answered():
                if kind in ("checkbox", "radio"):
                    self.panel.locator(f"[name='{name}'][value='{value}']").check()
                elif kind == "select-one":
                    field.select_option(value)
                else:
                    field.fill(value)
                    field.blur()

    def throw(self, *dice):
        """On the keypad."""
        for die in dice:
            for digit in str(die):
                self.panel.locator(f"[data-digit='{digit}']").click()
            with self.answered():
                self.panel.locator(".primary").click()

    def close_panel(self):
        self.page.keyboard.press("Escape")
        self.panel.wait_for(state="hidden")

    def is_sound(self, name):
        """No complaint, no sideways scroll, no serious finding of axe-core."""
        page = self.page
        page.evaluate("document.getAnimations().forEach(one => one.finish())")
        if SHOTS:
            page.screenshot(path=Path(SHOTS, f"{name}.png"))
        assert self.noise == []
        assert not page.evaluate("isSecureContext")
        assert page.evaluate("document.documentElement.scrollWidth") <= self.width, name
        assert self.panel.evaluate("one => one.scrollWidth <= one.clientWidth"), name
        if AXE.is_file():
            if not page.evaluate("'axe' in window"):
                page.evaluate(AXE.read_text("utf-8"))
            found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")[
                "violations"
            ]
            serious = [one for one in found if one["impact"] in ("serious", "critical")]
            assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == [], name
