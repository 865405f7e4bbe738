"""Screenshots of the app for the docs, and the animated SVG that shows several of them in turn."""

import re

SECONDS_PER_FRAME = 4


async def picture(driver, title=None):
    """Return the screen as an SVG that needs no outside font. The title is shown in the window's top bar."""
    await driver.rest()
    drawn = driver.app.export_screenshot(title=title, simplify=True)
    # Web fonts cannot load inside a README, and the generated ids change from run to run.
    drawn = re.sub(r"@font-face {.*?}\s*", "", drawn, flags=re.DOTALL)
    drawn = drawn.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"terminal-[0-9]+", "terminal", drawn)


def _frame(screenshot, index):
    """Return a screenshot as one group of the animation, with class names of its own and without its clipping paths."""
    drawn = re.sub(r'<!--.*?-->|<defs>.*?</defs>| clip-path="[^"]*"', "", screenshot, flags=re.DOTALL)
    drawn = drawn.replace("terminal-", f"f{index}-")
    drawn = re.sub(r"\n\s+", "\n", drawn)
    return f'<g class="frame" style="animation-delay: {index * SECONDS_PER_FRAME}s">{drawn.strip()}</g>\n'


def animation(screenshots):
    """Return an SVG that shows the screenshots in a loop. A reader who has turned animations off sees the first."""
    view_box = re.search(r'viewBox="([^"]*)"', screenshots[0]).group(1)
    duration = len(screenshots) * SECONDS_PER_FRAME
    share = 100 / len(screenshots)
    frames = "".join(_frame(screenshot, index) for index, screenshot in enumerate(screenshots))
    return f"""<svg viewBox="{view_box}" xmlns="http://www.w3.org/2000/svg">
<style>
.frame {{ visibility: hidden; animation: show {duration}s step-end infinite }}
.frame:first-of-type {{ visibility: visible }}
@keyframes show {{ 0% {{ visibility: visible }} {share:.3f}%, 100% {{ visibility: hidden }} }}
@media (prefers-reduced-motion) {{ .frame {{ animation: none }} }}
</style>
{frames}</svg>
"""
