"""Headless Chromium, from the system's packages. It can resolve no host, so it is offline."""

import shutil
from contextlib import contextmanager

import pytest

DESKTOP = (1280, 900)
PHONE = (360, 740)


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def emulate(self, size=DESKTOP, scheme="light", scripts=True):
        command = self.driver.execute_cdp_cmd
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        command("Emulation.setDeviceMetricsOverride", metrics)
        feature = {"name": "prefers-color-scheme", "value": scheme}
        command("Emulation.setEmulatedMedia", {"features": [feature]})
        command("Emulation.setScriptExecutionDisabled", {"value": not scripts})

    def open(self, path, suffix=""):
        self.driver.get(path.as_uri() + suffix)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def visible(self, selector):
        every = "[...document.querySelectorAll(arguments[0])]"
        return self.evaluate(f"{every}.filter(each => each.checkVisibility())", selector)

    def texts(self, selector):
        return [each.text for each in self.visible(selector)]

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def press(self, *keys):
        """Each is text to type, or the name of a key such as ENTER."""
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver).send_keys(*(getattr(Keys, key, key) for key in keys)).perform()

    def paste(self, selector, text):
        self.evaluate("arguments[0].focus(), arguments[0].select()", self.find(selector))
        self.driver.execute_cdp_cmd("Input.insertText", {"text": text})

    def wait_for(self, selector):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 30, 0.05).until(lambda _: self.visible(selector))

    def errors(self):
        """Exceptions and failed loads since the last call."""
        return [each for each in self.driver.get_log("browser") if each["level"] == "SEVERE"]


@contextmanager
def open_browser():
    from selenium import webdriver

    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not program or not driver:
        pytest.fail("no Chromium: apt-get install chromium chromium-driver, as .ci/run does")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    # Chromium's sandbox refuses to start as root, which CI is.
    for flag in ("headless", "no-sandbox", "disable-dev-shm-usage", "no-proxy-server"):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
        yield Browser(started)
